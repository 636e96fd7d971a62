#include "sequence/frames/cast.hpp"

#include <doctest/doctest.h>

namespace skelkern::sequence {
namespace {

struct Stick {
  float place;
  float size;
  float swing;  // to either side, in sizes
};

Clip sticks(const std::vector<Stick>& people) {
  const auto layout = make_layout({.axes = 2, .joints = {"foot", "head"}, .parents = {-1, 0}});
  Clip clip(layout, static_cast<int>(people.size()), 60);
  for (int person = 0; person < clip.people; ++person) {
    const auto [place, size, swing] = people[person];
    for (int pose = 0; pose < 2 * clip.frames; ++pose) {
      const auto point = clip.point(person, pose / 2, pose % 2);
      point[0] = place + size * swing * (pose < clip.frames ? -1.0F : 1.0F);
      point[1] = pose % 2 == 0 ? 0 : size;
    }
  }
  return clip;
}

}  // namespace

TEST_CASE("liveliness is each person's own, in their own size") {
  const auto lively = liveliness(sticks({{0, 1, 0}, {5, 1, 0.2F}, {9, 3, 0.2F}, {NAN, 1, 1}}), 60);
  CHECK(lively[0] == doctest::Approx(0));
  CHECK(lively[1] == doctest::Approx(0.2).epsilon(1e-3));
  CHECK(lively[2] == doctest::Approx(0.2).epsilon(1e-3));
  CHECK(lively[3] == 0);
  CHECK(stands_by(lively, 0));
  CHECK_FALSE(stands_by(lively, 1));
  CHECK_FALSE(stands_by(std::vector{0.01, 0.001}, 0));
}

TEST_CASE("a cast has those who move and those within reach, as far as the model has room") {
  const Clip clip = sticks({{-4, 1, 0}, {0.8F, 1, 0}, {0, 1, 0.1F}, {6, 1, 0.3F}});
  const auto lively = liveliness(clip, 2);
  CHECK(cast_around(clip, lively, 2, 1) == std::vector{2});
  CHECK(cast_around(clip, lively, 2, 2) == std::vector{2, 3});
  CHECK(cast_around(clip, lively, 2, 4) == std::vector{2, 3, 1});
}

}  // namespace skelkern::sequence
