#include <doctest/doctest.h>
#include <fmt/core.h>

#include "base/random.hpp"
#include "datasets/reading_support.hpp"
#include "open/labels/path_pattern.hpp"
#include "skelkern/synth.hpp"
#include "support/files.hpp"

namespace skelkern::testing {
namespace {

constexpr std::string_view tiny_table = "a_x,a_y\n1,2\n";

std::string timed_table(int frames) {
  std::string text = "time_s,a_x,a_y\n";
  for (int frame = 0; frame < frames; ++frame)
    text += fmt::format("{},{},1\n", frame / 10.0, frame + 1);
  return text;
}

class ListedClips final : public ClipSource {
 public:
  explicit ListedClips(std::vector<Clip> clips)
      : clips_(std::move(clips)), infos_(clips_.begin(), clips_.end()) {}
  LayoutPtr layout() const override { return clips_.front().layout; }
  std::span<const ClipInfo> infos() const override { return infos_; }
  Clip clip(std::size_t index) const override { return clips_[index]; }

 private:
  std::vector<Clip> clips_;
  std::vector<ClipInfo> infos_;
};

TEST_CASE("clips come back from CSV and HDF5 as they were, whatever their labels") {
  const TextList labels{"=1+1", "'=1+1", "-1", "a,\"b\"\n\nc", " 挥手 ", "@x", "NA", "+"};
  auto clips = synthesise_clips({.classes = 4, .paired_classes = 1, .subjects = 1, .frames = 8});
  Random random(3);
  for (std::size_t i = 0; i < clips.size(); ++i) {
    clips[i].name = fmt::format("c{}", i);
    clips[i].label = labels[i % labels.size()];
    std::fill_n(clips[i].point(0, 1, 7).begin(), 3, std::nanf(""));
    clips[i].point(0, 2, 19)[0] = static_cast<float>(random.normal() * 1e-12);
  }
  const ScratchFolder folder;
  for (const auto* name : {"clips.csv", "clips.h5"}) {
    write_clips(ListedClips(clips), folder / name);
    const auto back = read_clips(folder / name);
    REQUIRE(back.size() == clips.size());
    for (std::size_t i = 0; i < clips.size(); ++i) {
      CHECK(static_cast<ClipInfo>(back[i]) == static_cast<ClipInfo>(clips[i]));
      CHECK(same_values(back[i].coordinates, clips[i].coordinates));
      CHECK(*back[i].layout == *clips[i].layout);
    }
  }
  CHECK(mentions(read_bytes(folder / "clips.csv"), "\nc0,'=1+1,"));
  CHECK_THROWS_AS(write_clips(ListedClips(clips), folder / "clips.xlsx"), UsageError);
}

TEST_CASE("clips beyond the memory budget come back the same, on any number of threads") {
  const ScratchFolder folder;
  write_synthetic(SynthOptions{.classes = 3, .subjects = 2, .frames = 8}, "utkinect",
                  folder / "set");
  const auto held = read_clips(folder / "set", {}, {.threads = 1});
  const auto spooled = read_clips(folder / "set", {}, {.threads = 2, .memory = 8});
  REQUIRE(held.size() == spooled.size());
  for (std::size_t i = 0; i < held.size(); ++i) {
    CHECK(held[i].name == spooled[i].name);
    CHECK(held[i].coordinates == spooled[i].coordinates);
    CHECK(held[i].times == spooled[i].times);
    CHECK(held[i].frame_numbers == spooled[i].frame_numbers);
  }
}

TEST_CASE("strays never stop a run; damage does, unless it is to be skipped") {
  const ScratchFolder folder;
  for (const auto* name : {"wave/10.csv", "wave/2.csv", "sit/1.csv"})
    folder.write(name, tiny_table);
  for (const auto* name : {".DS_Store", "__MACOSX/wave/._2.csv", "notes.txt"})
    folder.write(name, std::string(9, '\0'));
  folder.write("results.csv", "name,accuracy\nmine,0.9\n");
  folder.write("sit/absent.csv", "a_x,a_y\n0,0\n");
  WarningLog log;
  const auto clips = open_dataset(folder.path(), {}, log.run());
  CHECK(each(clips, &ClipInfo::name) == TextList{"sit/1", "wave/2", "wave/10"});
  CHECK(each(clips, &ClipInfo::label) == TextList{"sit", "wave", "wave"});
  CHECK(clips.skipped().size() == 3);
  CHECK(mentions(log.text, "absent.csv: no body"));

  folder.write("sit/cut.csv", "a_x,a_y\n1,2\n3");
  CHECK(mentions(error_of([&] { open_dataset(folder.path()); }), "cut.csv:3"));
  const auto rest = open_dataset(folder.path(), {.skip_bad = true}, log.run());
  CHECK(rest.size() == 3);
  CHECK(mentions(log.text, "cut.csv:3"));
}

TEST_CASE("a row of totals, or a last number cut short, gets a warning") {
  const ScratchFolder folder;
  const auto rows = "label,a_x,a_y\n" + repeated("up,1.25,2.75\n", 9);
  WarningLog log;
  CHECK(
      open_dataset(folder.write("sums.csv", rows + "Total,11.25,24.75\n"), {}, log.run()).size() ==
      1);
  open_dataset(folder.write("cut.csv", rows + "up,1.25,2."), {}, log.run());
  CHECK(mentions(log.text, "sums.csv:11: the last row is a total"));
  CHECK(mentions(log.text, "cut.csv:11: the last cell is short"));
}

TEST_CASE("two levels of folders need a pattern, unless one is named like subjects") {
  const ScratchFolder folder;
  for (const auto* name : {"named/ann/wave/1.csv", "named/bob/sit/1.csv", "numbered/wave/s01/1.csv",
                           "numbered/sit/s02/1.csv"}) {
    folder.write(name, tiny_table);
  }
  CHECK(mentions(error_of([&] { open_dataset(folder / "named"); }), "‹pattern›"));
  const auto named =
      open_dataset(folder / "named", {.pattern = "{subject}/{label}/*.csv", .subjects = {"bob"}});
  CHECK(each(named, &ClipInfo::label) == TextList{"sit"});
  const auto numbered = open_dataset(folder / "numbered");
  CHECK(each(numbered, &ClipInfo::label) == TextList{"sit", "wave"});
  CHECK(each(numbered, &ClipInfo::subject) == TextList{"s02", "s01"});
}

TEST_CASE("patterns match the end of a path") {
  const auto fields = PathPattern("{label}/{subject}_*.csv")
                          .match("/a/b/high five/01_take_2.CSV")
                          .value_or(PathPattern::Fields{});
  CHECK(fields.label == "high five");
  CHECK(fields.subject == "01");
  CHECK_FALSE(PathPattern("s{subject}.csv").match("/a/class1.csv"));
  CHECK_FALSE(PathPattern(repeated("*a", 30) + 'b').match(repeated("a", 200)));
  CHECK_THROWS_AS(PathPattern("{lable}"), UsageError);
  CHECK_THROWS_AS(PathPattern("**" + repeated("a", 2000)), UsageError);
}

TEST_CASE("subjects match whatever their leading zeros, and an unknown one is an error") {
  const auto* text = "subject,a_x,a_y\n01,1,1\n10,1,1\n";
  CHECK(each(open_csv(text, {.subjects = {"1"}}), &ClipInfo::subject) == TextList{"01"});
  CHECK(mentions(csv_error(text, {.subjects = {"2"}}), "the subjects are 01, 10"));
}

TEST_CASE("a side table gives labels, by file or by time") {
  const ScratchFolder folder;
  folder.write("one.csv", timed_table(50));
  const auto labelled = [&](std::string_view table) {
    return open_dataset(folder.path(), {.labels = folder.write("labels.csv", table)});
  };
  CHECK(labelled("file;label;subject\none.mp4;wave;ann\n").infos()[0] ==
        ClipInfo{"one", "wave", "ann", "", 1, 50});
  const TextList cuts{"one@5-10", "one@20-30"};
  CHECK(each(labelled("file,label,start,end\none,a,0.5,1\none,b,2,3\n"), &ClipInfo::name) == cuts);
  CHECK(each(labelled("label,start_frame,end_frame\na,5,10\nb,20,30\n"), &ClipInfo::name) == cuts);
  CHECK(each(labelled("label,start,end\na,0:00.5,0:01\nb,0:02,0:03\n"), &ClipInfo::name) == cuts);
  CHECK(mentions(error_of([&] { labelled("label,start_s,end_s\na,60,70\n"); }), "labels.csv:2"));
}

TEST_CASE("windows overlap by half, and keep their recording") {
  for (const auto* window : {"10", "1s"}) {
    const auto windows = open_csv(timed_table(24), {.window = window});
    CHECK(each(windows, &ClipInfo::name) == TextList{"take@0-9", "take@5-14", "take@10-19"});
    CHECK(each(windows, &ClipInfo::recording) == TextList(3, "take"));
  }
  CHECK(open_csv(timed_table(20), {.window = "10", .stride = "10"}).size() == 2);
  CHECK(mentions(csv_error(tiny_table, {.window = "1s"}), "‹rate›"));
  CHECK_THROWS_AS(open_csv(tiny_table, {.window = "long"}), UsageError);
}

TEST_CASE("the up axis is judged from the bodies, or asked for") {
  const std::string header =
      "pelvis_x,pelvis_y,pelvis_z,skull_x,skull_y,skull_z,neck_x,neck_y,neck_z\n";
  for (const auto* neck : {"1,2,1", "1,0.1,1", "1,1,2"}) {
    const auto clip = open_csv(header + "1,1,1,5,5,5," + neck).clip(0);
    CHECK(clip.point(0, 0, 2)[1] - clip.point(0, 0, 0)[1] > 0.8);
  }
  CHECK(mentions(csv_error(header + "1,1,1,5,5,5,2,1,1"), "‹up=y›"));
  CHECK(open_csv("a_x,a_y,a_z\n1000,2000,3000", {.up = "z", .units = "mm"}).clip(0).coordinates ==
        FloatList{1, 3, -2});
}

TEST_CASE("files may differ in the order of their joints, but not in the skeleton") {
  const ScratchFolder folder;
  folder.write("1.csv", "a_x,a_y,b_x,b_y\n1,2,3,4\n");
  folder.write("2.csv", "b_x,b_y,a_x,a_y\n3,4,1,2\n");
  const auto clips = read_clips(folder.path());
  CHECK(clips[0].coordinates == clips[1].coordinates);
  folder.write("3.csv", "c_x,c_y\n1,2\n");
  CHECK(mentions(error_of([&] { open_dataset(folder.path()); }), "different skeletons"));
}

}  // namespace
}  // namespace skelkern::testing
