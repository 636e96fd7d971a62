#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/random.hpp"
#include "skeleton/tracking/people.hpp"
#include "skeleton/tracking/tracker.hpp"

namespace skelkern::tracking_test {

struct Seen {
  int frame = 0;
  int id = -1;
  float x = 0;
  float height = 1;
};

// Upright sticks of five joints.
Clip sticks(const std::vector<Seen>& all, bool side_by_side = false) {
  static const auto layout = make_layout({.axes = 2, .joints = {"a", "b", "c", "d", "e"}});
  const auto count = static_cast<int>(all.size());
  Clip clip(layout, side_by_side ? count : 1, side_by_side ? 1 : count);
  clip.coordinates.clear();
  for (const Seen& seen : all) {
    for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F})
      clip.coordinates.insert(clip.coordinates.end(),
                              {seen.x + 0 * seen.height, share * seen.height});
  }
  return clip;
}

// For each person, where they stood.
std::vector<std::vector<float>> paths(const std::vector<Seen>& all, bool crowd = false) {
  std::vector<Sighting> sightings;
  sightings.reserve(all.size());
  for (const Seen& seen : all) sightings.push_back({seen.frame, seen.id});
  std::vector<std::vector<float>> found;
  for (const auto& person : (crowd ? follow_crowd : follow_people)(sticks(all), sightings)) {
    found.emplace_back();
    for (const int at : person) found.back().push_back(all[at].x);
  }
  return found;
}

using Paths = std::vector<std::vector<float>>;

TEST_CASE("the order of the bodies in each frame changes nobody's path") {
  std::vector<Seen> all;
  for (int frame = 0; frame < 40; ++frame) {
    const auto step = static_cast<float>(frame) / 16;
    all.insert(all.end(),
               {{frame, -1, step}, {frame, -1, 2.4F - step, 1.3F}, {frame, -1, 5, 0.8F}});
  }
  const Paths expected = paths(all, true);
  REQUIRE(expected.size() == 3);
  CHECK(std::ranges::is_sorted(expected[1]));  // the two have crossed, and kept their ways
  Random random(1);
  for (int trial = 0; trial < 5; ++trial) {
    random.shuffle(all);
    CHECK(paths(all, true) == expected);
  }
}

TEST_CASE("an id settles a close call, but not a leap") {
  CHECK(paths({{0, 1, 0}, {0, 2, 0.0625F}, {1, 1, 0.0625F}, {1, 2, 0}}) ==
        Paths{{0, 0.0625F}, {0.0625F, 0}});
  CHECK(paths({{0, 1, 0}, {0, 2, 2}, {1, 1, 2}, {1, 2, 0}}) == Paths{{0, 0}, {2, 2}});
}

TEST_CASE("bodies that are never seen at once are one person, unless each has its own place") {
  CHECK(paths({{0, 1, 0}, {1, 2, 3}}) == Paths{{0, 3}});
  CHECK(paths({{0, 1, 0}, {0, 2, 8, NAN}, {1, 1, 9, NAN}, {1, 2, 3}}).size() == 2);
}

TEST_CASE("one slip in a long, restless recording does not change who is who for the rest") {
  std::vector<Seen> all;
  for (int frame = 0; frame < 400; ++frame) {
    const float sway = frame % 2 == 0 ? 0 : 0.03125F;
    all.insert(all.end(), {{frame, 1, (frame < 200 ? 0 : 0.5F) + sway},
                           {frame, 2, (frame < 200 ? 0.5F : 0) + sway}});
  }
  CHECK(paths(all)[0].back() > 0.5F);
}

TEST_CASE("of a crowd, a visitor stays, and a flicker or someone far off does not") {
  std::vector<Seen> all;
  for (int frame = 0; frame < 600; ++frame) {
    all.insert(all.end(), {{frame, -1, 0}, {frame, -1, 9, 0.1F}});
    if (frame < 60) all.push_back({frame, -1, 3});
    if (frame < 5) all.push_back({frame, -1, 6});
  }
  CHECK(paths(all, true) == Paths{std::vector<float>(600, 0), std::vector<float>(60, 3)});
}

TEST_CASE("a person keeps their seat while others come and go") {
  Tracker tracker;
  const auto seats = [&](const std::vector<Seen>& bodies) {
    const Clip frame = tracker.seated(sticks(bodies, true), 0);
    std::vector<float> found;
    found.reserve(frame.people);
    for (int seat = 0; seat < frame.people; ++seat)
      found.push_back(frame.missing(seat, 0, 0) ? -1 : frame.point(seat, 0, 0)[0]);
    return found;
  };
  CHECK(seats({{.x = 1}}) == std::vector<float>{1});
  CHECK(seats({{.x = 4}, {.x = 1}}) == std::vector<float>{1, 4});
  CHECK(seats({{.x = 4}}) == std::vector<float>{-1, 4});
  CHECK(seats({{.x = 4}, {.x = 7}}) == std::vector<float>{7, 4});
}

}  // namespace skelkern::tracking_test
