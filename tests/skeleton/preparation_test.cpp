#include <doctest/doctest.h>

#include "skeleton/geometry.hpp"
#include "skeleton/preparation/people.hpp"
#include "skeleton/preparation/spatial_steps.hpp"
#include "skeleton/preparation/temporal_steps.hpp"
#include "skelkern/conform.hpp"
#include "support/errors.hpp"

namespace skelkern::testing {
namespace {

using doctest::Approx;

// A hip that walks along x, one unit a frame, with a shoulder to each side in z and 4 above.
Clip walker(int frames, int people = 1) {
  Clip clip(make_layout({.joints = {"hip", "shoulder_left", "shoulder_right"},
                         .parents = {-1, 0, 0},
                         .centre = {0},
                         .left = {1},
                         .right = {2}}),
            people, frames);
  for (int frame = 0; frame < frames; ++frame) {
    const double x = frame + 1;
    put_point(clip.point(0, frame, 0), {x, 0, 0});
    put_point(clip.point(0, frame, 1), {x, 4, -3});
    put_point(clip.point(0, frame, 2), {x, 4, 3});
  }
  return clip;
}

void hide(Clip& clip, int joint, int first, int count) {
  for (int frame = first; frame < first + count; ++frame)
    put_point(clip.point(0, frame, joint), unseen);
}

}  // namespace

TEST_CASE("a body is centred, scaled and turned to face forward") {
  Clip clip = walker(3);
  centre_clip(clip);
  scale_body(clip, 1);
  face_forward(clip);
  CHECK((point_at(clip, 1, 2) - Point{0.6, 0.8, 0}).length() == Approx(0));
  CHECK((point_at(clip, 2, 0) - Point{0, 0, -0.2}).length() == Approx(0));
  centre_frames(clip);
  CHECK(point_at(clip, 2, 0).length() == 0);
}

TEST_CASE("limbs take their median length") {
  Clip clip = walker(3);
  put_point(clip.point(0, 1, 2), {2, 8, 6});
  steady_limb_lengths(clip);
  CHECK(clip.coordinates == walker(3).coordinates);
}

TEST_CASE("a missing centre is interpolated, and never taken for zero") {
  Clip clip = walker(5);
  hide(clip, 0, 1, 3);
  CHECK(centres(clip)[2].x == Approx(3));
  hide(clip, 0, 0, 5);
  CHECK(centres(clip)[2].y == Approx(4));
  CHECK(body_size(clip) == Approx(6));
}

TEST_CASE("short gaps are bridged and long ones stay missing") {
  Clip clip = walker(10);
  hide(clip, 0, 2, 2);
  hide(clip, 1, 2, 4);
  hide(clip, 2, 9, 1);
  fill_gaps(clip, 3);
  CHECK(point_at(clip, 3, 0).x == Approx(4));
  CHECK(clip.missing(0, 3, 1));
  CHECK(point_at(clip, 9, 2).x == 9);
}

TEST_CASE("smoothing and resampling keep a straight line, and do not spread a gap") {
  Clip clip = walker(13);
  hide(clip, 1, 6, 1);
  const Clip smooth = smoothed(clip, 1);
  CHECK(point_at(smooth, 6, 0).x == Approx(7));
  CHECK(point_at(smooth, 0, 0).x > 1);
  CHECK(smooth.missing(0, 6, 1));
  CHECK(point_at(smooth, 5, 1).y == 4);
  CHECK(point_at(resampled(clip, 25), 3, 0).x == Approx(2.5));
  CHECK(point_at(resampled(clip, 5), 1, 0).x == Approx(4));
  CHECK(point_at(resampled(walker(1), 4), 3, 0).x == 1);
}

TEST_CASE("each person who appears has a point of view") {
  Clip clip = walker(4, 3);
  put_point(clip.point(2, 1, 0), {9, 9, 9});
  const auto views = points_of_view(clip);
  REQUIRE(views.size() == 2);
  CHECK(views[0].frames == 4);
  CHECK(views[1].frame_numbers == std::vector<std::int64_t>{1});
  CHECK(point_at(views[1], 0, 0).x == 9);
  CHECK(point_at(views[1], 0, 0, 1).x == 2);
}

TEST_CASE("joints are matched to another layout by name") {
  const Clip clip = walker(2);
  CHECK(point_at(conformed(clip, make_layout({.joints = {"RShoulder", "hip"}})), 1, 0).z == 3);
  CHECK(mentions(error_of([&] {
                   conformed(clip, make_layout({.joints = {"hip", "tail"}}));
                 }),
                 "lacks tail"));
}

}  // namespace skelkern::testing
