#include <doctest/doctest.h>
#include <fmt/core.h>

#include "datasets/reading_support.hpp"
#include "skelkern/frame_lines.hpp"

namespace skelkern::testing {
namespace {

ReadOptions y_up() { return {.up = "y"}; }

std::string hand_rows(int frame, std::string_view side, double x) {
  std::string rows;
  for (int joint = 0; joint < 21; ++joint)
    rows += fmt::format("{},{},{},{},0.5,0.1\n", frame, side, joint, x);
  return rows;
}

TEST_CASE("headings are understood in any spelling") {
  for (const auto* header : {"snout_x,snout_y,tail_x,tail_y", "Snout.X,Snout.Y,Tail.X,Tail.Y",
                             "SnoutX,SnoutY,TailX,TailY", "snout x,snout y,tail x,tail y,",
                             "x_snout,y_snout,x_tail,y_tail", "SNOUTX,SNOUTY,TAILX,TAILY",
                             "snout_pos_x,snout_pos_y,tail_x (px),tail_y (px)"}) {
    CAPTURE(header);
    const auto clip = open_csv(std::string(header) + "\n1,2,3,4\n", y_up()).clip(0);
    CHECK(clip.layout->joints == TextList{"snout", "tail"});
    CHECK(clip.coordinates == FloatList{1, 2, 3, 4});
  }
}

TEST_CASE("Visual C++'s spellings of NaN are missing values") {
  const auto clip = open_csv("a_x,a_y,b_x,b_y\n-1.#IND00,1.#QNAN0,5,5\n1,2,5,5\n", y_up()).clip(0);
  CHECK(clip.missing(0, 0, 0));
  CHECK(!clip.missing(0, 1, 0));
}

TEST_CASE("numbered headings count from 0 or from 1") {
  for (const auto& [form, first] :
       {std::pair{"x{0},y{0},z{0},v{0}", 1}, {"L{0}_x,L{0}_y,L{0}_z,L{0}_v", 0}}) {
    std::string header = "class";
    for (int joint = 0; joint < 33; ++joint)
      header += ',' + fmt::format(fmt::runtime(form), first + joint);
    const auto clip =
        open_csv(header + "\nup" + repeated(",1,2,3,0.9", 32) + ",1,2,3,0.01\n").clip(0);
    CHECK(clip.layout->name == "mediapipe-pose");
    CHECK(clip.point(0, 0, 0)[1] == -2);
    CHECK(clip.missing(0, 0, 32));
  }
}

TEST_CASE("a table as people save it reads as the clean one") {
  std::string wide = "\xff\xfe";
  for (const char16_t unit : std::u16string_view(u"label,a_x,a_y\r\n挥手,1.5,-2\r\n")) {
    wide += {static_cast<char>(unit & 0xff), static_cast<char>(unit >> 8)};
  }
  for (const auto& text : TextList{
           "label;a_x;a_y\n挥手;1,5;-2\n", "\xef\xbb\xbfLABEL\tA_X\tA_Y\r\n挥手\t1.5\t-2\r\n", wide,
           "My recording, day 2\n\n\"label\",\"a_x\",\"a_y\"\n,,\n\"挥手\",\"1,5\",\"-2\"\n\n",
           "sep=;\nlabel; a_x; a_y;\n挥手; 1.5E+00; −2;\n", ",label,a_x,a_y\r0,挥手,+1.5,-2\r"}) {
    CAPTURE(text);
    const auto clip = open_csv(text, y_up()).clip(0);
    CHECK(clip.label == "挥手");
    CHECK(clip.coordinates == FloatList{1.5, -2});
  }
}

TEST_CASE("a damaged table is refused with its line and cause") {
  CHECK(mentions(csv_error("a_x,a_y\n1,2\n3\n"), "take.csv:3: 1 cells; expected 2"));
  CHECK(mentions(csv_error("a_x,a_y\n1,5,2,5\n"), "decimal comma"));
  CHECK(mentions(csv_error("a_x,a_y\n1,two\n"), ":2: a_y is \"two\""));
  CHECK(mentions(csv_error("a_x,a_y\n2.5,\"1,250\"\n"), "thousands"));
  CHECK(mentions(csv_error("a_x,a_y,a_z,b_x,b_y\n1,2,3,4,5\n"), "no z"));
  CHECK(mentions(csv_error("a_x,a_y,a_x\n1,2,3\n"), "twice"));
  CHECK(mentions(csv_error("label,a_x,a_y\n\"open,1,2\n"), "never closed"));
  CHECK(mentions(csv_error("a_x,a_y\n"), "no rows"));
  CHECK(mentions(csv_error("name,age\nAda,3\n"), "no columns of joints"));
  CHECK(mentions(csv_error(repeated("1,", 30'000) + '\n'), "the limit is 4096 joints"));
}

TEST_CASE("zeros, blanks, NaN and low confidence are missing, but a body's origin is not") {
  const auto* text =
      "a_x,a_y,a_prob,b_x,b_y\n0,0,1,5,5\n,,,5,5\nNaN,1,1,5,5\n1,1,0.1,5,5\n1,1,0.9,5,5\n";
  const auto clip = open_csv(text).clip(0);
  for (int frame = 0; frame < 5; ++frame) CHECK(clip.missing(0, frame, 0) == (frame < 4));
  CHECK_FALSE(open_csv(text, {.min_confidence = 0}).clip(0).missing(0, 3, 0));

  const std::string header = "pelvis_x,pelvis_y,head_x,head_y,left_knee_x,left_knee_y\n";
  CHECK_FALSE(open_csv(header + "0,0,0,0.6,0.1,-0.4\n").clip(0).missing(0, 0, 0));
  CHECK(open_csv(header + "0,0,300,100,310,200\n").clip(0).missing(0, 0, 0));
  CHECK(open_csv("frame,a_x,a_y\n1,1,1\n2,1,1\n3,1,1\n5,1,1\n").clip(0).missing(0, 3, 0));
}

TEST_CASE("rows fall into clips by clip column, run of one label, or restart") {
  CHECK(each(open_csv("clip,frame,a_x,a_y\nb,1,1,1\na,0,2,2\nb,0,3,3\n"), &ClipInfo::name) ==
        TextList{"a", "b"});
  CHECK(open_csv("clip,frame,a_x,a_y\nb,1,1,1\nb,0,3,3\n", y_up()).clip(0).coordinates ==
        FloatList{3, 3, 1, 1});
  const auto runs = open_csv("Action,a_x,a_y\nup,1,1\nup,1,1\n,1,1\ndown,1,1\nup,1,1\n");
  CHECK(each(runs, &ClipInfo::name) == TextList{"take@0-1", "take@3-3", "take@4-4"});
  CHECK(each(runs, &ClipInfo::label) == TextList{"up", "down", "up"});
  CHECK(open_csv("frame,a_x,a_y\n0,1,1\n1,1,1\n0,1,1\n1,1,1\n").size() == 2);
  CHECK(each(open_csv("User-ID,a_x,a_y\n7,1,1\n8,1,1\n"), &ClipInfo::subject) ==
        TextList{"7", "8"});
  CHECK(open_csv("frame,person,a_x,a_y\n0,1,1,1\n0,2,2,2\n").clip(0).people == 2);
  CHECK(mentions(csv_error("frame,a_x,a_y\n0,1,1\n0,2,2\n"), "‹columns=body="));
}

TEST_CASE("two label columns that disagree need a choice") {
  const auto* text = "exercise,posture,a_x,a_y\nsquat,up,1,1\nsquat,down,1,1\n";
  CHECK(mentions(csv_error(text), "‹columns=label=exercise›"));
  CHECK(each(open_csv(text, {.columns = {"label=posture"}}), &ClipInfo::label) ==
        TextList{"up", "down"});
}

TEST_CASE("times are found in seconds, milliseconds, ticks and ISO") {
  for (const auto& stamps : std::vector<TextList>{
           {"0.5", "0.54", "0.58"},
           {"1000", "1040", "1080"},
           {"1000", "1000", "1080"},
           {"89810200000", "89810600000", "89811000000"},
           {"2025-11-22T23:59:59.96", "2025-11-23T00:00:00", "2025-11-23 00:00:00.04Z"}}) {
    const auto clip = open_csv(fmt::format("Timestamp,a_x,a_y\n{},1,1\n{},1,1\n{},1,1\n", stamps[0],
                                           stamps[1], stamps[2]))
                          .clip(0);
    REQUIRE(clip.times.size() == 3);
    CHECK(clip.times[2] - clip.times[0] == doctest::Approx(0.08).epsilon(1e-4));
  }
}

TEST_CASE("the two headerless Kinect forms are told apart") {
  std::string indexed = "100";
  for (int joint = 0; joint < 25; ++joint) indexed += fmt::format(",{},0.5,3,1", joint);
  const auto first = open_csv("100" + repeated(",0.5,1,3,2", 24) + ",0.5,1,3,0,\n").clip(0);
  const auto second = open_csv(indexed + '\n').clip(0);
  CHECK(first.layout->name == "kinect-v2");
  CHECK(first.missing(0, 0, 24));
  CHECK(first.point(0, 0, 3)[1] == 1);
  CHECK(second.point(0, 0, 3)[1] == 1);
  CHECK(mentions(csv_error(repeated("0.5,", 60) + '\n'), "‹layout›"));
}

TEST_CASE("long tables: an absent hand is missing, and two that claim one side are parted") {
  const std::string header = "Frame,Hand,Landmark,X,Y,Z\n";
  const auto clip = open_csv(header + hand_rows(0, "Right", 0.8) + hand_rows(1, "Left", 0.8) +
                             hand_rows(1, "Left", 0.2))
                        .clip(0);
  REQUIRE(clip.layout->name == "mediapipe-hands");
  CHECK(clip.missing(0, 0, 0));
  CHECK(clip.point(0, 1, 0)[0] == 0.2F);
  CHECK(clip.point(0, 1, 21)[0] == 0.8F);
  CHECK(open_csv(header + hand_rows(0, "Right", 0.8)).layout()->size() == 42);
  CHECK(open_csv("frame,joint,x,y\n0,a,1,2\n1,a,3,4\n0,b,5,6\n1,b,7,8\n", y_up())
            .clip(0)
            .coordinates == FloatList{1, 2, 5, 6, 3, 4, 7, 8});
}

TEST_CASE("DeepLabCut tables, with one animal or several") {
  const auto one = open_csv(
                       "scorer,net,net,net,net,net,net\nbodyparts,left ear,left ear,left "
                       "ear,tail/base,tail/base,tail/base\n"
                       "coords,x,y,likelihood,x,y,likelihood\n0,10,20,0.99,30,40,0.01\n")
                       .clip(0);
  CHECK(one.layout->joints == TextList{"ear_left", "tail_base"});
  CHECK(one.point(0, 0, 0)[1] == -20);
  CHECK(one.missing(0, 0, 1));
  const auto two = open_csv(
                       "scorer,n,n,n,n\nindividuals,a,a,b,b\nbodyparts,tail,tail,tail,tail\ncoords,"
                       "x,y,x,y\n0,1,2,3,4\n")
                       .clip(0);
  CHECK(two.people == 2);
  CHECK(two.coordinates == FloatList{1, -2, 3, -4});
}

TEST_CASE("scores come with joints or alone") {
  const auto clip =
      open_csv("clip,label,subject,frame,score_sit,score_wave\na,b,c,0,0.25,0.75\n").clip(0);
  CHECK(clip.layout->scores == TextList{"sit", "wave"});
  CHECK(clip.scores == FloatList{0.25, 0.75});
}

TEST_CASE("a pipe gives a frame a line, and goes on after a bad one") {
  FrameLines stream(make_layout({.axes = 2, .joints = {"a"}}), y_up(), "pipe");
  CHECK_FALSE(stream.feed("A title,,"));
  CHECK_FALSE(stream.feed("frame,a_x,a_y\r"));
  CHECK(stream.feed("7,1,2").value_or(Clip{}).frame_numbers == std::vector<std::int64_t>{7});
  CHECK(mentions(error_of([&] { stream.feed("8,oops,2"); }), "pipe:4: a_x"));
  CHECK(stream.feed("9,3,4").value_or(Clip{}).coordinates == FloatList{3, 4});
}

}  // namespace
}  // namespace skelkern::testing
