#include "skelkern/stream.hpp"

#include "base/fail.hpp"
#include "recogniser/sequence_model.hpp"
#include "sequence/scene.hpp"
#include "sequence/segmenting.hpp"
#include "skelkern/conform.hpp"

namespace skelkern {

struct Stream::State {
  State(const Model& model, Spotting spotting)
      : layout(model.layout()), detectors(detectors_of(model)) {
    spotter = detectors
                  ? std::make_unique<sequence::Scene>(*detectors, sequence::modes_for(spotting))
                  : run_spotter_of(model, spotting);
  }

  LayoutPtr layout;
  std::optional<sequence::Detectors> detectors;
  std::unique_ptr<sequence::Spotter> spotter;
};

Stream::Stream(const Model& model, Spotting spotting)
    : state_(std::make_unique<State>(model, spotting)) {}
Stream::Stream(Stream&&) noexcept = default;
Stream& Stream::operator=(Stream&&) noexcept = default;
Stream::~Stream() = default;

std::vector<Event> Stream::push(const Clip& frames) {
  check_clip(frames);
  if (frames.layout != state_->layout) return push(conformed(frames, state_->layout));
  std::vector<Event> events;
  for (int frame = 0; frame < frames.frames; ++frame) state_->spotter->push(frames, frame, events);
  return events;
}

std::vector<Event> Stream::push(std::span<const float> coordinates) {
  const LayoutPtr& layout = state_->layout;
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
  state_->spotter->finish(events);
  return events;
}

}  // namespace skelkern
