// Input that could be read in two ways is read in the right one, or refused.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "datasets/reading_support.hpp"
#include "support/files.hpp"

namespace skelkern::testing {
namespace {

TEST_CASE("a side table for several recordings") {
  const ScratchFolder folder;
  folder.write("set/long.csv", "a_x,a_y\n" + repeated("1,2\n", 100));
  folder.write("set/short.csv", "a_x,a_y\n" + repeated("1,2\n", 20));
  const auto names = [&](const std::string& table, const TextList& columns = {}) {
    ReadOptions options{.labels = folder.write("labels.csv", table)};
    options.columns = columns;
    options.rate = 10;
    return each(open_dataset(folder / "set", options), &ClipInfo::name);
  };
  const std::string rows = "\nlong,a,1,15\nshort,b,5,10\n";
  const TextList cuts{"long@1-15", "short@5-10"};
  CHECK(names("csv_file,label,start,end" + rows) == cuts);
  CHECK(names("recording_name,label,start,end" + rows) == cuts);
  CHECK(mentions(error_of([&] { names("wo,label,start,end" + rows); }), "‹columns=file=wo›"));
  CHECK(names("wo,move,start,end" + rows, {"file=wo", "label=move"}) == cuts);
  CHECK(names("wo,label,start,end" + rows, {"skip=wo"}).size() == 4);
  CHECK(names("file,label,t_start,t_end\nlong,a,1,3\n") == TextList{"long@10-30"});
  CHECK(mentions(error_of([&] { names("file,label,start,end\nlong,a,2,5\nshort,b,1,4\n"); }),
                 "start_s"));
}

TEST_CASE("a hand stays in its take when a long table's frames start again") {
  const auto clips = open_csv(
      "frame,hand,joint,x,y\n0,R,a,1,1\n1,R,a,1,1\n0,L,a,2,2\n0,R,a,3,3\n1,L,a,2,2\n1,R,a,3,3\n");
  REQUIRE(clips.size() == 2);
  const auto absent = [&](std::size_t index) {
    const auto values = clips.clip(index).coordinates;
    return std::count_if(values.begin(), values.end(), [](float x) { return std::isnan(x); });
  };
  CHECK(absent(0) == absent(1) + 4);
}

TEST_CASE("a wide table with a row for each hand has two bodies") {
  const auto clip =
      open_csv("time,handedness,a_x,a_y\n0,Left,1,1\n0,Right,2,2\n0.1,Left,1,1\n0.1,Right,2,2\n")
          .clip(0);
  CHECK(clip.people == 2);
  CHECK(clip.frames == 2);
  CHECK(open_csv("time,side,a_x,a_y\n0,Left,1,1\n0.1,Right,2,2\n").clip(0).people == 1);
}

TEST_CASE("Kinect rows may be empty, or have their states in words") {
  std::string indexed = "100";
  for (int joint = 0; joint < 25; ++joint) indexed += fmt::format(",{},0.5,3,1", joint);
  for (const int idle : {1, 70}) {
    std::string text;
    for (int row = 0; row < idle; ++row) text += std::to_string(row) + repeated(",0", 100) + '\n';
    const auto clip = open_csv(text + indexed + '\n').clip(0);
    CHECK(clip.point(0, clip.frames - 1, 3)[0] == 0.5F);
  }
  const auto worded =
      open_csv("100" + repeated(",0.5,1,3,Tracked", 24) + ",0.5,1,3,NotTracked\n").clip(0);
  CHECK(worded.point(0, 0, 3)[1] == 1);
  CHECK(worded.missing(0, 0, 24));
}

TEST_CASE("a comma that may part thousands is refused") {
  CHECK(mentions(csv_error("a_x\ta_y\n669\t1,273\n"), "thousands"));
  CHECK(open_csv("a_x\ta_y\n669\t1,273\n669\t1,27\n").clip(0).frames == 2);
}

TEST_CASE("a last column of whole numbers is suggested as the label") {
  const auto rest = repeated(",0.5", 62) + ",2\n";
  CHECK(mentions(csv_error("0.7" + rest + "0.2" + rest), "label=64"));
}

TEST_CASE("an axis may stand between a hand and a number") {
  std::string header = "frame";
  for (const auto* stem : {"left_x", "left_y", "rh_x", "rh_y"}) {
    for (int joint = 0; joint < 21; ++joint) header += fmt::format(",{}{}", stem, joint);
  }
  const auto clip =
      open_csv(header + "\n0" + repeated(",1", 21) + repeated(",2", 21) + repeated(",3", 42))
          .clip(0);
  REQUIRE(clip.layout->size() == 42);
  CHECK(clip.point(0, 0, 1)[0] == 1);
  CHECK(clip.point(0, 0, 21)[0] == 3);
}

TEST_CASE("class folders are not silently nested or overridden") {
  const ScratchFolder folder;
  for (const auto* name : {"set/sit/1.csv", "set/sit/old/2.csv", "set/wave/1.csv"})
    folder.write(name, "pose_id,a_x,a_y\n0,1,2\n");
  WarningLog log;
  open_dataset(folder / "set", {}, log.run());
  CHECK(mentions(log.text, "‹columns=skip="));
  CHECK(mentions(error_of([&] { open_dataset(folder / "set", {.columns = {"skip=pose_id"}}); }),
                 "‹pattern›"));
  CHECK(each(open_dataset(folder / "set", {.pattern = "set/{label}/**"}), &ClipInfo::label) ==
        TextList{"sit", "sit", "wave"});
}

TEST_CASE("a number is one subject however it is spelt, and NaN is no label") {
  CHECK(each(open_csv("subject,a_x,a_y\n1,1,1\n01,1,1\n1.0,1,1\n02,1,1\n"), &ClipInfo::subject) ==
        TextList{"1", "1", "1", "02"});
  CHECK(each(open_csv("label,a_x,a_y\n1,1,1\nNaN,1,1\n1.0,1,1\nNone,1,1\n"), &ClipInfo::label) ==
        TextList{"1", "1", "None"});
}

}  // namespace
}  // namespace skelkern::testing
