#include <doctest/doctest.h>
#include <fmt/core.h>

#include <array>

#include "base/random.hpp"
#include "codecs/text/lines.hpp"
#include "datasets/reading_support.hpp"
#include "support/files.hpp"

namespace skelkern::testing {
namespace {

constexpr std::string_view msr_file = "a03_s07_e01_skeleton3D.txt";

std::string msr_frame(std::string_view row) { return repeated(row, 20); }
std::string utkinect_row(int frame, double value) {
  return fmt::format("{}{}\n", frame, repeated(fmt::format("  {}", value), 60));
}
int total_frames(const ClipSource& clips) {
  int frames = 0;
  for (const auto& info : clips.infos()) frames += info.frames;
  return frames;
}

TEST_CASE("the quick decimal parser agrees with strtod") {
  Random random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    const double size = std::pow(10, random.uniform(-4, 9));
    const auto text = fmt::format("{:.{}f}", random.normal() * size, random.below(18));
    const InputFile file{.bytes = text};
    Lines lines(file);
    lines.expect("a number");
    std::array<double, 1> value{};
    lines.numbers(value, "a number");
    REQUIRE(value[0] == std::strtod(text.c_str(), nullptr));
  }
}

TEST_CASE("printed rows read as any others do, even with a byte changed") {
  Random random(2);
  for (int trial = 0; trial < 5000; ++trial) {
    auto text = fmt::format("{:f} {:f}\n0 0 0 0\n", random.uniform(-11, 11), random.normal());
    if (trial % 2 == 0) text[random.below(20)] = static_cast<char>(random.uniform(9, 127));
    const InputFile file{.bytes = text};
    Lines quick(file);
    Lines plain(file);
    plain.expect("a row");
    std::array<double, 2> found{};
    std::array<double, 2> expected{};
    const auto complaint = error_of([&] { plain.numbers(expected, "two"); });
    REQUIRE(error_of([&] { quick.next_numbers(found, "two"); }) == complaint);
    if (complaint == "no error") REQUIRE(found == expected);
    REQUIRE(quick.rest() == plain.rest());
  }
}

TEST_CASE("MSR: all-zero frames go, and a confidence of 0 is not missing") {
  const auto clip = open_bytes(msr_file, msr_frame("0 0 0 0\n") + msr_frame("0.5 1 2 0\n")).clip(0);
  CHECK(static_cast<ClipInfo>(clip) == ClipInfo{"a03_s07_e01", "hammer", "7", "", 1, 1});
  CHECK(clip.frame_number(0) == 1);
  CHECK(clip.point(0, 0, 19)[0] == 0.5F);
}

TEST_CASE("MSR: the screen version points up, and its lost joints are missing") {
  const auto text = "  1.6e+002  2.14748e+009  5.18e+002  0.0e+000\r\n" +
                    repeated("  1.2e+002  8.0e+001  6.69e+002  1.0e+000\r\n", 19);
  const auto clip = open_bytes("a01_s01_e01_skeleton.txt", text).clip(0);
  CHECK(clip.missing(0, 0, 0));
  CHECK(clip.point(0, 0, 1)[1] == -80);
}

TEST_CASE("MSR: rows as a spreadsheet saves them read the same") {
  const auto clean = open_bytes(msr_file, msr_frame("0.5 -1.25 2 1\n")).clip(0);
  for (const auto* row : {"0,5;-1,25;2;1\n", "0,5 -1,25 2 1\r\n\r\n", "0.5,-1.25,2,1\r",
                          "0.5\t-1.25\t2\t1\n", "\"0,5\",\"-1,25\",\"2\",\"1\"\n"}) {
    CHECK(open_bytes(msr_file, msr_frame(row)).clip(0).coordinates == clean.coordinates);
  }
}

TEST_CASE("MSR: damage is named with its line") {
  const auto complaint = [](const std::string& text) {
    return error_of([&] { open_bytes(msr_file, text); });
  };
  const auto frame = msr_frame("1 2 3 1\n");
  CHECK(mentions(complaint(frame + "1 2 3 1\n"), ".txt:21: the file ends here"));
  CHECK(mentions(complaint(frame + "1 2"), ":21: 2 numbers; expected 4"));
  CHECK(mentions(complaint("My clip\n" + frame), "no title"));
  CHECK(mentions(complaint(""), "empty"));
  CHECK(mentions(complaint(std::string(500, '\0')), "NUL bytes"));
  CHECK(open_bytes(msr_file, repeated("1 2 3 1\n", 19) + "1 inf 3 1\n").clip(0).missing(0, 0, 19));
  CHECK(open_bytes(msr_file, repeated("1 2 3 1\n", 19) + "1 nan 3 1\n").clip(0).missing(0, 0, 19));
}

TEST_CASE("Florence3D: ids as decimals, millimetres as metres") {
  const auto joints = repeated(" 1.5e3", 45) + "\r\n";
  const auto* name = "Florence_dataset_WorldCoordinates.txt";
  const auto clips =
      open_bytes(name, "10.0 2.0 4.0" + joints + "9 3 1" + joints + "9 3 1" + joints);
  CHECK(each(clips, &ClipInfo::label) == TextList{"wave", "clap"});
  CHECK(each(clips, &ClipInfo::subject) == TextList{"3", "2"});
  CHECK(clips.clip(0).coordinates == FloatList(90, 1.5F));
  CHECK(mentions(error_of([&] { open_bytes(name, "1 1 10" + joints); }), "the class is 10"));
  CHECK(mentions(error_of([&] { open_bytes(name, "1 1 1" + joints + "1 2 1" + joints); }),
                 ":2: video 1 changes"));
}

TEST_CASE("UTKinect: ranges are of frame numbers, and the first of a repeated frame stays") {
  const ScratchFolder folder;
  folder.write("joints/joints_s02_e01.txt", utkinect_row(10, 1) + utkinect_row(14, 2) +
                                                utkinect_row(14, 3) + utkinect_row(18, 4) +
                                                utkinect_row(22, 5));
  folder.write("actionLabel.txt", "s02_e01\nwalk: 12 19\ncarry: NaN NaN\npush: 10 22\n");
  WarningLog log;
  const auto clips = open_dataset(folder / "joints", {}, log.run());
  CHECK(each(clips, &ClipInfo::name) == TextList{"s02_e01@10-22", "s02_e01@14-18"});
  CHECK(clips.clip(1).coordinates.front() == 2);
  CHECK(mentions(log.text, "push (10-22) swallows that of walk"));

  const auto corrected = folder.write("fixed.txt", "s02_e01\r\nwalk: 10 14\r\n");
  const auto recordings = read_recordings(folder.path(), {.labels = corrected});
  REQUIRE(recordings.size() == 1);
  CHECK(recordings[0].clip.frames == 4);
  CHECK(recordings[0].spans.at(0).end == 14);

  const auto late = folder.write("late.txt", "s02_e01\nwalk: 10 400\n");
  CHECK(mentions(error_of([&] { open_dataset(folder.path(), {.labels = late}); }), "cut off"));
}

TEST_CASE("the real sets have their published sizes" * doctest::skip(lacks_real_data())) {
  const auto size_of = [](const Dataset& clips) {
    return std::pair<int, int>(clips.size(), total_frames(clips));
  };
  CHECK(size_of(open_dataset(real_data("florence3d"))) == std::pair(215, 4016));
  CHECK(size_of(open_dataset(real_data("utkinect"))) == std::pair(199, 6053));
  const ReadOptions corrected{.labels = real_data("utkinect/actionLabel_modified.txt")};
  CHECK(size_of(open_dataset(real_data("utkinect"), corrected)) == std::pair(199, 5829));
  CHECK(size_of(open_dataset(real_data("msr_action3d"))) == std::pair(557, 21825));
}

}  // namespace
}  // namespace skelkern::testing
