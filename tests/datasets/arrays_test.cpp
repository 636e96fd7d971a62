#include "skelkern/arrays.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "skelkern/error.hpp"
#include "skelkern/synth.hpp"

namespace skelkern {
namespace {

std::vector<Clip> few_clips() {
  return synthesise_clips({.classes = 2, .subjects = 2, .frames = 10, .noise = 0});
}

// In millimetres, with y down.
ClipArray as_tracked(const Clip& clip) {
  ClipArray array{
      clip, {std::size_t(clip.frames), clip.layout->joints.size(), 3}, clip.coordinates};
  for (std::size_t at = 0; at < array.values.size(); ++at)
    array.values[at] *= at % 3 == 0 ? 1000 : -1000;
  return array;
}

void check_near(std::span<const float> found, std::span<const float> expected) {
  REQUIRE(found.size() == expected.size());
  CHECK(std::ranges::equal(found, expected,
                           [](float a, float b) { return std::abs(a - b) < 1e-5F; }));
}

TEST_CASE("arrays are turned and scaled, and keep their order among clips") {
  const auto clips = few_clips();
  ClipArray nobody = as_tracked(clips[1]);
  std::ranges::fill(nobody.values, 0);
  const auto [data, places] =
      open_arrays({as_tracked(clips[3]), nobody, clips[2], as_tracked(clips[0])},
                  {.reading = {.layout = "kinect-v1", .units = "mm"}});
  REQUIRE(places == std::vector<std::size_t>{0, 2, 3});
  for (const auto& [index, source] : {std::pair(0, 3), std::pair(1, 2), std::pair(2, 0)}) {
    CHECK(data.infos()[index] == clips[source]);
    check_near(data.clip(index).coordinates, clips[source].coordinates);
  }
}

TEST_CASE("an array whose shape is not true of its values is refused") {
  for (const std::vector<std::size_t>& shape :
       {std::vector<std::size_t>{}, {2, 20, 3}, {SIZE_MAX, SIZE_MAX, 3}, {0, 20, 3}}) {
    CHECK_THROWS_AS(open_arrays({ClipArray{{}, shape, std::vector<float>(60, 1)}}), Error);
  }
}

TEST_CASE("frames are read as the model's arrays were, and counted on") {
  const auto clips = few_clips();
  std::vector<ArrayOrClip> arrays;
  for (const Clip& clip : clips) arrays.emplace_back(as_tracked(clip));
  const Dataset data =
      open_arrays(arrays, {.reading = {.layout = "kinect-v1", .units = "mm"}}).data;
  FrameArrays frames(remember_input(train(data, preset("sck")), data), {.rate = 10});
  CHECK(frames.next(FrameArray{}).missing(0, 0, 0));
  const FrameArray frame{{20, 3}, as_tracked(clips[0].slice(0, 1)).values};
  const Clip second = frames.next(frame);
  check_near(second.coordinates, clips[0].pose(0, 0));
  CHECK(second.times == std::vector{0.1});
  CHECK_THROWS_AS(frames.next(FrameArray{{19, 3}, frame.values}), Error);
  CHECK(frames.next(frame).frame_number(0) == 2);
  frames.restart();
  CHECK(frames.next(frame).frame_number(0) == 0);
}

}  // namespace
}  // namespace skelkern
