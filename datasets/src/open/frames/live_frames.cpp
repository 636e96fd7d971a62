#include "open/frames/live_frames.hpp"

#include "base/fail.hpp"
#include "open/frames/gaps.hpp"
#include "open/frames/mending.hpp"

namespace skelkern {

LiveFrames::LiveFrames(const ReadingRules& rules, const Space& space, const Layout& layout)
    : rules_(rules), space_(space), up_(rules.stated_up(space)) {
  if (up_ != nullptr) check_up_axis(*up_, layout);
}

void LiveFrames::finish(Clip& frame) {
  mask_wild_values(frame);
  mask_zeros(frame);
  if (rules_.attaches_hands && !space_.finished) attach_hands(frame);
  if (const double metres = rules_.metres > 0 ? rules_.metres : space_.metres; metres > 0) {
    for (float& value : frame.coordinates) value = static_cast<float>(value * metres);
  }
  const UpAxis* up = up_;
  if (up == nullptr) {  // with no later frames to go by, the first body decides
    const Posture posture(frame);
    up = rules_.judge_up(posture, space_.usual_up, frame.layout->axes).up;
    if (up == nullptr) fail("the body does not show which axis points up; give ‹up›");
    if (posture.seen()) up_ = up;
  }
  turn_upright(frame, *up);
  if (rules_.options.mirror.value_or(false)) mirror_bodies(frame);
}

}  // namespace skelkern
