#include <doctest/doctest.h>
#include <functional>
#include <numbers>

#include <array>
#include "base/random.hpp"
#include "skeleton/preparation/temporal_steps.hpp"
#include "skelkern/conform.hpp"
#include "skelkern/counting.hpp"

namespace skelkern::testing {
namespace {

// A synthetic figure of a trunk and two arms, whose angles are given for each frame.
Clip figure(int frames, const std::function<std::array<double, 2>(int)>& angles,
            double jitter = 0.005, float unit = 1) {
  static const LayoutPtr layout = make_layout(
      {.axes = 2,
       .joints = {"hip", "neck", "elbow_left", "hand_left", "elbow_right", "hand_right"},
       .parents = {-1, 0, 1, 2, 1, 4},
       .centre = {0}});
  Clip clip(layout, 1, frames);
  Random random(1);
  for (int frame = 0; frame < frames; ++frame) {
    for (int joint = 0; joint < 6; ++joint) {
      const double reach = joint < 2 ? 0 : 0.3 * (1 + joint % 2);
      const double angle = angles(frame)[joint / 4];
      const auto point = clip.point(0, frame, joint);
      point[0] = unit * static_cast<float>((joint < 4 ? -reach : reach) * std::sin(angle) +
                                           jitter * random.normal());
      point[1] = unit * static_cast<float>((joint > 0 ? 0.5 : 0) - reach * std::cos(angle) +
                                           jitter * random.normal());
    }
  }
  return clip;
}

// `count` swings from 0 and back, the first at frame `from`.
double swings(int frame, int from, int period, int count, int pause = 0) {
  const int since = frame - from;
  if (since < 0 || since >= count * (period + pause) || since % (period + pause) >= period)
    return 0;
  return 0.6 * (1 - std::cos(2 * std::numbers::pi * (since % (period + pause)) / period));
}

}  // namespace

TEST_CASE("repetitions are counted at any pace and in any unit, each with its frames") {
  for (const auto& set : {std::pair(9, 30), {20, 12}, {45, 2}, {60, 1}, {60, 9}, {240, 4}}) {
    const int period = set.first;
    const int count = set.second;
    for (const int pause : {0, period}) {
      const auto angles = [=](int frame) {
        return std::array{swings(frame, 50, period, count, pause), 0.0};
      };
      const auto found = count_repetitions(
          figure(100 + count * (period + pause), angles, 0.005, pause > 0 ? 1000 : 1));
      CAPTURE(period);
      CAPTURE(pause);
      REQUIRE(std::ssize(found) == count);
      for (int i = 0; i < count; ++i) {
        CHECK(std::abs(found[i].start - (50 + i * (period + pause))) <= period / 5 + 4);
        CHECK(std::abs(found[i].end - (50 + i * (period + pause) + period)) <= period / 5 + 4);
        if (i > 0) CHECK(found[i].start > found[i - 1].end);
      }
    }
  }
}

TEST_CASE("a minute of stillness, a single change of pose, and an empty clip count 0") {
  for (const double jitter : {0.0, 0.005, 0.03}) {
    CHECK(count_repetitions(figure(
                                1800,
                                [](int) {
                                  return std::array{0.0, 0.0};
                                },
                                jitter))
              .empty());
    CHECK(count_repetitions(figure(
                                600,
                                [](int frame) {
                                  return std::array{std::clamp(frame / 30.0 - 9, 0.0, 1.0), 0.0};
                                },
                                jitter))
              .empty());
  }
  CHECK(count_repetitions(Clip(figure(1,
                                      [](int) {
                                        return std::array{0.0, 0.0};
                                      })
                                   .layout,
                               1, 100))
            .empty());
}

TEST_CASE("drift and a lone point's jitter count 0, and a passer-by changes no count") {
  const auto still = [](int) { return std::array{0.0, 0.0}; };
  CHECK(count_repetitions(smoothed(figure(1800, still, 0.05), 2)).empty());
  const Clip point = figure(1800, still, 0.005, 400);
  CHECK(count_repetitions(conformed(point, select_joints(*point.layout, {3}))).empty());

  Clip clip = figure(600, [](int frame) { return std::array{swings(frame, 30, 50, 10), 0.0}; });
  const auto alone = count_repetitions(clip);
  auto passing = figure(600, still).coordinates;
  for (std::size_t i = 0; i < passing.size(); i += 2) passing[i] += 0.001F * static_cast<float>(i);
  clip.coordinates.insert(clip.coordinates.begin(), passing.begin(), passing.end());
  clip.people = 2;
  CHECK(alone.size() == 10);
  CHECK(count_repetitions(clip) == alone);
}

TEST_CASE("sets of different exercises are all counted, in the input's frame numbers") {
  Clip clip = figure(1200, [](int frame) {
    return std::array{swings(frame, 30, 50, 8), 0.5 * swings(frame, 600, 25, 15)};
  });
  for (int frame = 0; frame < clip.frames; ++frame) clip.frame_numbers.push_back(1000 + 2 * frame);
  for (int frame = 100; frame < 104; ++frame) clip.point(0, frame, 3)[0] = NAN;
  const auto found = count_repetitions(clip);
  REQUIRE(found.size() == 23);
  CHECK(std::abs(found[8].start - 2200) <= 12);
}

}  // namespace skelkern::testing
