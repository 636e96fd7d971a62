#include <doctest/doctest.h>

#include "skeleton/layout_record.hpp"
#include "support/errors.hpp"

namespace skelkern::testing {

TEST_CASE("joint names match whatever their case, separators or side") {
  for (const char* name : {"LeftShoulder", "shoulder left", "L.Shoulder", "LShoulder",
                           "LEFT_SHOULDER", "leftshoulder", "shoulder_l"}) {
    CHECK(canonical_joint_name(name) == "shoulder_left");
  }
  CHECK(canonical_joint_name("L0") == "l_0");
  CHECK(make_layout({.joints = {"head", "hip_center"}})->find("HIPCENTER") == 1);
}

TEST_CASE("a selection keeps the bones, twins and roles that it can") {
  const auto arms =
      make_layout({.joints = {"neck", "left elbow", "left hand", "right elbow", "right hand"},
                   .parents = {-1, 0, 1, 0, 3},
                   .left = {1},
                   .right = {3}});
  CHECK(arms->mirror == std::vector{0, 3, 4, 1, 2});
  CHECK(*layout_from(layout_record(*arms)) == *arms);

  const auto hands = select_joints(*arms, {4, 0, 2});
  CHECK(hands->parents == std::vector{1, -1, 1});
  CHECK(hands->mirror == std::vector{2, 1, 0});
  CHECK(hands->left.empty());
  CHECK(select_joints(*arms, {0, 1})->mirror.empty());
}

TEST_CASE("an impossible layout is refused") {
  CHECK(mentions(error_of([] { make_layout({.joints = {"a", "b"}, .parents = {1, 0}}); }), "loop"));
  CHECK(mentions(error_of([] { make_layout({.joints = {"a", "A"}}); }), "two joints are named a"));
  CHECK(mentions(error_of([] { make_layout({.joints = {"a"}, .centre = {1}}); }),
                 "`centre` names joint 1"));
}

}  // namespace skelkern::testing
