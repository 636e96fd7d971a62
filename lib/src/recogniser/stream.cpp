#include "skelkern/stream.hpp"

#include "base/fail.hpp"
#include "recogniser/sequence_model.hpp"
#include "sequence/spotter.hpp"
#include "skelkern/conform.hpp"

namespace skelkern {

class Stream::State : public sequence::Spotter {
 public:
  explicit State(const Model& model) : Spotter(detector_of(model), judge_of(model)) {}
};

Stream::Stream(const Model& model) : state_(std::make_unique<State>(model)) {}
Stream::Stream(Stream&&) noexcept = default;
Stream& Stream::operator=(Stream&&) noexcept = default;
Stream::~Stream() = default;

std::vector<Event> Stream::push(const Clip& frames) {
  check_clip(frames);
  if (frames.layout != state_->layout()) return push(conformed(frames, state_->layout()));
  std::vector<Event> events;
  for (int frame = 0; frame < frames.frames; ++frame) state_->push(frames, frame, events);
  return events;
}

std::vector<Event> Stream::push(std::span<const float> coordinates) {
  const LayoutPtr& layout = state_->layout();
  const std::size_t pose = layout->joints.size() * layout->axes;
  if (coordinates.size() % pose != 0) {
    fail("a frame has {} coordinates; expected {} for each person: {} joints of {} axes",
         coordinates.size(), pose, layout->size(), layout->axes);
  }
  Clip frame(layout, std::max(static_cast<int>(coordinates.size() / pose), 1), 1);
  std::copy(coordinates.begin(), coordinates.end(), frame.coordinates.begin());
  return push(frame);
}

std::vector<Event> Stream::finish() {
  std::vector<Event> events;
  state_->finish(events);
  return events;
}

}  // namespace skelkern
