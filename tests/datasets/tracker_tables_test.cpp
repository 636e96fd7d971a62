// Tables with the habits of particular trackers and recording scripts.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "datasets/reading_support.hpp"

namespace skelkern::testing {
namespace {

Clip unturned_clip(const std::string& text) { return open_csv(text, {.up = "y"}).clip(0); }

// One frame, with the columns of `form` for each joint of a layout.
std::string table_of_layout(std::string_view layout, std::string_view form) {
  std::string header = "frame";
  const auto& joints = builtin_layout(layout)->joints;
  for (const auto& joint : joints) header += ',' + fmt::format(fmt::runtime(form), joint);
  return header + "\n0" + repeated(",1,2,3", joints.size()) + '\n';
}

TEST_CASE("other measures of a joint are not further joints") {
  for (const auto* text : {
           "head_x,head_y,head_z,head_qw,head_qx,head_qy,head_qz\n1,2,3,9,9,9,9\n",
           "head_px,head_py,head_pz,head_vx,head_vy,head_vz\n1,2,3,9,9,9\n",
           "HeadPosX,HeadPosY,HeadPosZ,HeadOriX,HeadOriY,HeadOriZ\n1,2,3,9,9,9\n",
           "Head_ColorX,Head_ColorY,Head_CameraX,Head_CameraY,Head_CameraZ\n9,9,1,2,3\n",
           "head_world_x,head_world_y,head_world_z,head_x,head_y,head_z\n9,9,9,1,2,3\n",
           "head_2d_x,head_2d_y,head_3d_x,head_3d_y,head_3d_z\n9,9,1,2,3\n",
           "head_x_norm,head_y_norm,head_z,head_x_px,head_y_px\n1,2,3,9,9\n",
           "x1,y1,x2,y2,head_x,head_y,head_z\n9,9,9,9,1,2,3\n",
           "box_x,box_y,x_min,y_min,head_x,head_y,head_z\n9,9,9,9,1,2,3\n",
           "frame,joint,world_x,world_y,world_z\n0,head,1,2,3\n",
           "center_of_mass_x,center_of_mass_y,head_x,head_y,head_z\n9,9,1,2,3\n",
           "frame,name,x,y,z\n0,head,1,2,3\n",
       }) {
    CAPTURE(text);
    const auto clip = unturned_clip(text);
    CHECK(clip.layout->joints == TextList{"head"});
    CHECK(clip.coordinates == FloatList{1, 2, 3});
  }
}

TEST_CASE("our own form and DeepLabCut keep names that sound like measures") {
  for (const auto* text :
       {"clip,label,subject,frame,box_x,box_y,left_screen_x,left_screen_y\na,b,c,0,1,2,3,4\n",
        "bodyparts,box,box,left screen,left screen\ncoords,x,y,x,y\n0,1,2,3,4\n"}) {
    CHECK(unturned_clip(text).layout->joints == TextList{"box", "screen_left"});
  }
}

TEST_CASE("a tracker's prefix does not hide its layout") {
  for (const auto& [layout, prefix] : {std::pair{"mediapipe-pose", "PoseLandmark."},
                                       {"mediapipe-pose", "pose_"},
                                       {"mediapipe-hand", "HandLandmark."},
                                       {"mediapipe-hands", "hand_"},
                                       {"kinect-v2", "JointType_"},
                                       {"azure-kinect", "K4ABT_JOINT_"}}) {
    const auto form = fmt::format("{0}{{0}}_x,{0}{{0}}_y,{0}{{0}}_z", prefix);
    CHECK(unturned_clip(table_of_layout(layout, form)).layout->name == layout);
  }
  std::string header = "frame";
  for (int joint = 0; joint < 42; ++joint)
    header += fmt::format(",{0}x{1},{0}y{1}", joint < 21 ? 'l' : 'r', joint % 21);
  CHECK(unturned_clip(header + "\n0" + repeated(",1,2", 42)).layout->name == "mediapipe-hands");
}

TEST_CASE("MediaPipe's pose with a face alone, or with irises") {
  const auto pose = "sad" + repeated(",1,2,3,0.9", 33);
  const auto face = unturned_clip(pose + repeated(",4,5,6,0", 468));
  CHECK(face.layout->name == "mediapipe-pose-face");
  CHECK(face.point(0, 0, 500)[0] == 4);
  const auto iris = unturned_clip(pose + repeated(",4,5,6", 478) + repeated(",7,8,9", 42));
  CHECK(iris.layout->name == "mediapipe-holistic-iris");
  CHECK(iris.point(0, 0, iris.layout->find("hand_wrist_left").value_or(0))[0] == 7);
}

TEST_CASE("further ways of saying that a joint was not seen") {
  for (const auto* text :
       {"a_x,a_y\n5,6\n-1,-1\n", "frame,a_x,a_y\n0,5,6\n1\n", "a_x,a_y,a_p\n5,6,1\n5,6,0.1\n",
        "a_x,a_y,a_confidence_level\n5,6,2\n5,6,0\n"}) {
    CAPTURE(text);
    const auto clip = unturned_clip(text);
    REQUIRE(clip.frames == 2);
    CHECK(clip.point(0, 0, 0)[0] == 5);
    CHECK(clip.missing(0, 1, 0));
  }
  CHECK(mentions(csv_error("frame,a_x,a_y\n0,5,6\n1"), "cut off"));
  CHECK(mentions(csv_error("time,a_x,a_y\n0,5,6\nThe end\n"), "1 cells"));
  CHECK(unturned_clip("a_x,a_y,a_v\n1,2,0\n3,4,0\n").coordinates == FloatList{1, 2, 3, 4});
}

TEST_CASE("names in one row and axes in the next") {
  const auto vicon = unturned_clip(
      "Trajectories\n100\n,,LASI,,,RASI,,,\nFrame,Sub Frame,X,Y,Z,X,Y,Z\n,,mm,mm,mm,mm,mm,mm\n"
      "7,0,1000,2000,3000,4000,5000,6000\n");
  CHECK(vicon.layout->joints == TextList{"lasi", "rasi"});
  CHECK(vicon.point(0, 0, 1)[2] == doctest::Approx(6));
  const auto pandas = unturned_clip(",paw,paw,tail,tail\n,x,y,x,y\nframe,,,,\n7,1,2,3,4\n");
  CHECK(pandas.coordinates == FloatList{1, 2, 3, 4});
  CHECK(pandas.frame_number(0) == 7);
  CHECK(
      unturned_clip("scorer,n,n,set\nbodyparts,paw,paw,\ncoords,x,y,\n0,1,2,train\n").coordinates ==
      FloatList{1, 2});
}

TEST_CASE("ids in long tables: of joints, of people and of hands") {
  CHECK(unturned_clip("frame,id,x,y\n0,0,1,2\n0,1,3,4\n1,0,5,6\n1,1,7,8\n").frames == 2);
  CHECK(mentions(csv_error("frame,id,x,y\n0,0,1,2\n1,1,3,4\n"), "‹columns=joint="));
  const auto pair = unturned_clip(
      "frame,pose_id,joint,x,y\n0,0,paw,1,2\n0,1,paw,3,4\n1,0,paw,5,6\n1,1,paw,7,8\n");
  CHECK(pair.label.empty());
  CHECK(pair.coordinates == FloatList{1, 2, 5, 6, 3, 4, 7, 8});
  std::string hands = "frame,hand,landmark,x,y\n";
  for (int row = 0; row < 42; ++row) hands += fmt::format("0,{},{},1,2\n", 1 + row / 21, row % 21);
  CHECK(unturned_clip(hands).layout->name == "mediapipe-hands");
}

TEST_CASE("a side may be run into a name, and a number may come before it") {
  CHECK(unturned_clip("lknee_x,lknee_y,RKNEE_X,RKNEE_Y,0_nose_x,0_nose_y\n1,2,3,4,5,6\n")
            .layout->joints == TextList{"nose", "knee_left", "knee_right"});
}

TEST_CASE("a header may repeat x y z for each joint") {
  for (const auto* header : {"x,y,x,y,x,y", "x,y,x.1,y.1,x.2,y.2"}) {
    CHECK(unturned_clip(std::string(header) + "\n1,2,3,4,5,6\n").coordinates ==
          FloatList{1, 2, 3, 4, 5, 6});
  }
}

TEST_CASE("with no header, the name of each row is not its label") {
  const auto hand = repeated(",0.5", 63) + '\n';
  CHECK(unturned_clip("1.jpg,up" + hand + "2.jpg,up" + hand).label == "up");
  std::string samples;
  for (int row = 0; row < 10; ++row) samples += fmt::format("sample_{}{}", row, hand);
  CHECK(unturned_clip(samples).frames == 10);
  CHECK(open_csv("up,ann" + hand, {.columns = {"subject=2"}}).clip(0).subject == "ann");
  CHECK(mentions(csv_error("up,ann" + hand), "subject=2"));
}

TEST_CASE("a TRC file may name each column of a marker") {
  for (const std::string names :
       {"paw_x\tpaw_y\tpaw_z\ttail_x\ttail_y\ttail_z", "paw\tpaw\tpaw\ttail\ttail\ttail"}) {
    const auto text =
        "DataRate\tNumMarkers\n30\t2\nFrame#\tTime\t" + names + "\n1\t0\t1\t2\t3\t4\t5\t6\n";
    const auto clip = open_bytes("take.trc", text).clip(0);
    CHECK(clip.layout->joints == TextList{"paw", "tail"});
    CHECK(clip.coordinates == FloatList{1, 2, 3, 4, 5, 6});
  }
}

TEST_CASE("a sign's word is a label, and a Unix time a time") {
  const auto clip = unturned_clip("unix_time,word,a_x,a_y\n1700000000,hi,1,2\n1700000000.5,hi,1,2");
  CHECK(clip.label == "hi");
  CHECK(clip.times == std::vector{1700000000.0, 1700000000.5});
}

}  // namespace
}  // namespace skelkern::testing
