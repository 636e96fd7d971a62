#include <doctest/doctest.h>

#include "datasets/reading_support.hpp"
#include "layouts/chooser.hpp"
#include "support/files.hpp"

namespace skelkern::testing {
namespace {

LayoutChooser chooser_for(const std::string& option) {
  return LayoutChooser(load_layout_option(option, {}, LayoutSource::user));
}

using JointList = std::vector<int>;

JointMap map_of(const TextList& names, int axes = 3, const std::string& option = "") {
  return chooser_for(option).by_names(names, axes, "here");
}

TEST_CASE("the benchmarks' layouts have their bones and roles") {
  const auto msr = builtin_layout("msr-action3d");
  CHECK(msr->parents ==
        JointList{2, 2, 3, 6, 6, 6, -1, 0, 1, 7, 8, 9, 10, 4, 5, 13, 14, 15, 16, 2});
  CHECK(msr->left == JointList{4, 0});
  CHECK(msr->limbs == JointList{7, 8, 11, 12, 13, 14, 17, 18});
  const auto florence = builtin_layout("florence3d");
  CHECK(florence->parents == JointList{1, 2, -1, 1, 3, 4, 1, 6, 7, 2, 9, 10, 2, 12, 13});
  CHECK(florence->mirror == JointList{0, 1, 2, 6, 7, 8, 3, 4, 5, 12, 13, 14, 9, 10, 11});
  CHECK(builtin_layout("kinect-v1")->right == JointList{16, 8});
  CHECK(builtin_layout("kinect-v2")->parents[8] == 20);
  CHECK(builtin_layout("mediapipe-pose")->find("right_wrist") == 16);
  CHECK(builtin_layout("mediapipe-holistic")->detail.size() == 468);
  CHECK(builtin_layout("mediapipe-holistic")->size() == 543);
  CHECK(builtin_layout("azure-kinect")->find("head") == 26);
}

TEST_CASE("every built-in layout is recognised from its names") {
  for (const auto& name : layout_names()) {
    const auto layout = builtin_layout(name);
    CHECK_FALSE(layout->mirror.empty());
    CHECK(*map_of(layout->joints, layout->axes).layout == *layout);
  }
}

TEST_CASE("synonyms, other orders and subsets are recognised") {
  const TextList mmpose{
      "root",       "right_hip",  "right_knee",     "right_foot",  "left_hip",   "left_knee",
      "left_foot",  "spine",      "thorax",         "neck_base",   "head",       "left_shoulder",
      "left_elbow", "left_wrist", "right_shoulder", "right_elbow", "right_wrist"};
  CHECK(map_of(mmpose).layout == builtin_layout("h36m-17"));

  const auto arms = map_of({"RShoulder", "LShoulder", "Nose", "L_Elbow", "R_Elbow"}, 2);
  CHECK(arms.layout->name == "coco-17");
  CHECK(arms.places == JointList{2, 1, 0, 3, 4});
  CHECK(arms.layout->centre == JointList{1, 2});

  CHECK(map_of({"landmark_11", "landmark_12", "landmark_23"}).layout->joints ==
        TextList{"shoulder_left", "shoulder_right", "hip_left"});
}

TEST_CASE("an unknown skeleton gets the roles that its names allow") {
  const auto rig = map_of({"rig:Hips", "rig:LeftUpLeg", "rig:RightUpLeg", "rig:LeftLeg",
                           "rig:RightLeg", "rig:Tail"})
                       .layout;
  CHECK(rig->centre == JointList{0});
  CHECK(rig->parents == JointList{-1, 0, 0, 1, 2, -1});
  CHECK(rig->left == JointList{1});
  const auto mouse = map_of({"snout", "left ear", "right ear", "tail/base"}, 2).layout;
  CHECK(mouse->centre.size() == 4);
  CHECK(mouse->left.empty());
  CHECK(mouse->mirror == JointList{0, 2, 1, 3});
}

TEST_CASE("a count that fits two layouts asks for one") {
  CHECK(mentions(error_of([] { chooser_for("").by_count(17, 3, "here"); }), "coco-17, h36m-17"));
  CHECK(chooser_for("h36m-17").by_count(17, 3, "here").layout->name == "h36m-17");
  CHECK(chooser_for("").by_count(21, 3, "here").layout->name == "mediapipe-hand");
  CHECK(mentions(error_of([] { chooser_for("coco-17").by_count(20, 3, "here"); }), "has 17"));
  CHECK_THROWS_AS(chooser_for("kinekt"), UsageError);
}

TEST_CASE("MediaPipe's flat rows change their stride after the pose") {
  const auto row = chooser_for("").by_width(258).value_or(FlatRow{});
  REQUIRE(row.joints.size() == 75);
  CHECK(row.joints[32].confidence == 131);
  CHECK(row.joints[34].axes == std::array{135, 136, 137});
  CHECK(chooser_for("").by_width(1662).value_or(FlatRow{}).joints.size() == 543);
  CHECK_FALSE(chooser_for("").by_width(51));
}

TEST_CASE("a layout file gives a skeleton and its order of columns") {
  const ScratchFolder folder;
  const std::string file = folder.write("mouse.toml", R"(
    joints = ["snout", "back", "tail"]
    bones = [["back", "snout"], ["back", "tail"]]
    centre = ["back"]
    before = ["label"]
    values = ["y", "x"]
    up = "-y"
    units = "cm")");
  const auto clip = open_csv("7,100,200,300,400,500,600\n", {.layout = file}).clip(0);
  CHECK(clip.layout->name == "mouse");
  CHECK(clip.layout->parents == JointList{1, -1, 1});
  CHECK(clip.label == "7");
  CHECK(clip.coordinates == FloatList{2, -1, 4, -3, 6, -5});

  const std::string wrong = folder.write("wrong.toml", "joints = [\"a\"]\ncentre = [\"b\"]\n");
  CHECK(mentions(error_of([&] { chooser_for(wrong); }), "lacks \"b\""));
}

}  // namespace
}  // namespace skelkern::testing
