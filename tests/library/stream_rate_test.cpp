#include <doctest/doctest.h>

#include "skeleton/clip_span.hpp"
#include "skelkern/skelkern.hpp"

namespace skelkern::testing {

TEST_CASE("stream: a model trained without times can be told the rate") {
  const SynthOptions actions{.classes = 4, .subjects = 3};
  auto clips = synthesise_clips(actions);
  for (Clip& clip : clips) clip.times.clear();
  const Model model = learn_stream(train(clips, preset("sck")), ClipSpan(clips));

  // The same frames, numbered by a clock of 300 a second.
  Clip usual = synthesise_recording(actions, 4).clip;
  usual.times.clear();
  Clip fast = usual;
  fast.frame_numbers.clear();
  for (int frame = 0; frame < usual.frames; ++frame) {
    fast.frame_numbers.push_back(10 * usual.frame_number(frame));
    fast.times.push_back(static_cast<double>(fast.frame_numbers.back()) / 300);
  }
  const auto ends = [](const Model& own, const Clip& clip, int scale) {
    std::vector<std::int64_t> found;
    for (const Event& event : Stream(own).push(clip)) found.push_back(event.end / scale);
    return found;
  };
  const auto expected = ends(model, usual, 1);
  CHECK(expected.size() >= 2);
  CHECK(ends(heeding_times(model), fast, 10) == expected);
  CHECK(ends(model, fast, 10) != expected);
}

}  // namespace skelkern::testing
