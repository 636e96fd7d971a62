#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

#include "datasets/ntu_samples.hpp"
#include "formats/ntu/skeleton_file.hpp"
#include "open/open_bytes.hpp"
#include "skelkern/synth.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace skelkern::ntu_test {

using testing::error_of;
using testing::mentions;
using testing::ScratchFolder;

constexpr std::string_view sample_file = "S002C003P008R001A010.skeleton";

std::string complaint_about(const std::string& text) {
  return error_of([&] { open_bytes(sample_file, text); });
}

// The plain twin of the parser: x y z from each line of 12 numbers, as a stream reads them.
std::vector<float> streamed_coordinates(const std::string& text) {
  std::vector<float> coordinates;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    const std::vector<double> numbers(std::istream_iterator<double>(fields), {});
    if (numbers.size() == 12)
      coordinates.insert(coordinates.end(), numbers.begin(), numbers.begin() + 3);
  }
  return coordinates;
}

TEST_CASE("NTU: a file's name gives its label and subject") {
  const Dataset data = open_bytes(sample_file, skeleton_file({{}}));
  CHECK(data.benchmark() == "ntu");
  CHECK(data.layout()->name == "kinect-v2");
  CHECK(data.infos()[0].name == "S002C003P008R001A010");
  CHECK(data.infos()[0].label == "clapping");
  CHECK(data.infos()[0].subject == "8");
  CHECK(data.clip(0).times[30] == 1);
  CHECK(open_bytes("mine.skeleton", skeleton_file({{}})).infos()[0].label.empty());
  CHECK(open_bytes("mine.dat", skeleton_file({{.first = 2}})).format() == "ntu");
}

TEST_CASE("NTU: the parser agrees with a plain stream") {
  const ScratchFolder scratch;
  write_synthetic({.clips = 1, .noise = 0}, "ntu", scratch / "set");
  const std::string text =
      testing::read_bytes(std::filesystem::directory_iterator(scratch / "set")->path());
  CHECK(open_bytes(sample_file, text).clip(0).coordinates == streamed_coordinates(text));
}

TEST_CASE("NTU: what real files hold is read") {
  const std::string clean = skeleton_file({{}});
  const auto first_joint = [&](const std::string& line) {
    const Clip clip = open_bytes(sample_file, with_line(clean, 5, line)).clip(0);
    return clip.missing(0, 0, 0) ? -1 : clip.point(0, 0, 0)[0];
  };
  CHECK(first_joint("2.5E-05 1 3 1 1 1 1 1.2E-06 0 0 0 2") == 2.5e-5F);
  CHECK(first_joint("0.5 1 3 NaN NaN -Infinity -Infinity 0 0 0 0 1") == 0.5);
  CHECK(first_joint(" 0.5  1\t3 1 1 1 1 0 0 0 0 2 ") == 0.5);
  CHECK(first_joint("0,5 1 3 1,5 1 1 1 0 0 0 0 2") == 0.5);
  CHECK(first_joint("0 0 0 NaN NaN NaN NaN 0 0 0 0 0") == -1);
  CHECK(first_joint("0.5 NaN 3 1 1 1 1 0 0 0 0 0") == -1);

  std::string unix_lines = clean;
  std::erase(unix_lines, '\r');
  unix_lines.pop_back();
  for (const auto& text : {unix_lines, "\r\n" + clean + "\r\n", "\xef\xbb\xbf" + clean}) {
    CHECK(open_bytes(sample_file, text).clip(0).coordinates == streamed_coordinates(clean));
  }
}

TEST_CASE("NTU: damage is named with its line") {
  const std::string clean = skeleton_file({{}});
  CHECK(mentions(complaint_about(with_line(clean, 1, "-3")), "A010.skeleton:1: the frame count"));
  CHECK(mentions(complaint_about(with_line(clean, 1, "2000000000")), "0 to 100000"));
  CHECK(mentions(complaint_about(with_line(clean, 1, "41")), ":1121: the file ends here"));
  CHECK(mentions(complaint_about(with_line(clean, 1, "39")), ":1094: more text"));
  CHECK(mentions(complaint_about(with_line(clean, 2, "1000000")), ":2: a frame's body count"));
  CHECK(mentions(complaint_about(with_line(clean, 3, "7 0 1")), ":3: 3 numbers; expected 10"));
  CHECK(mentions(complaint_about(with_line(clean, 4, "20")), ":4: the joint count is 20"));
  CHECK(
      mentions(complaint_about(with_line(clean, 9, "1 2 3 4 5 6 7 8 9 10 11")), ":9: 11 numbers"));
  CHECK(mentions(complaint_about(with_line(clean, 9, "1 x 3 4 5 6 7 8 9 1 1 2")), ":9: "));
  CHECK(mentions(complaint_about(with_line(clean, 9, "1 2 3 4 5 6 x 8 9 1 1 2")), ":9: "));
  CHECK(mentions(complaint_about(with_line(clean, 9, "one 2 3 4 5 6 7 8 9 1 1 2")), ":9: "));
  CHECK(mentions(complaint_about(std::string(4096, '\0')), ":1: NUL bytes"));
  CHECK(mentions(complaint_about(""), "empty"));
}

TEST_CASE("NTU: a file cut off anywhere is refused") {
  const std::string whole = skeleton_file({{}}, 2);
  for (std::size_t size = 0; size < whole.size() - 2;
       size += size < 200 || size + 200 > whole.size() ? 1 : 37) {
    REQUIRE(mentions(complaint_about(whole.substr(0, size)), sample_file));
  }
}

TEST_CASE("NTU: strays and empty clips never stop a run, and damage stops it unless told") {
  const ScratchFolder scratch;
  const std::string clean = skeleton_file({{}});
  scratch.write("set/S001C001P001R001A001.skeleton", clean);
  scratch.write("set/S001C001P001R001A001 (1).skeleton", clean);
  scratch.write("set/S001C001P001R001A002.skeleton", skeleton_file({}));
  scratch.write("set/notes.skeleton", "to do");
  scratch.write("set/missing things.txt", "my keys");
  scratch.write("set/nturgbd_skeletons_s001_to_s017.zip", "PK");
  std::string warnings;
  const RunOptions run{.on_warning = [&](const std::string& message) { warnings += message; }};
  const Dataset data = open_dataset(scratch / "set", {}, run);
  CHECK(data.size() == 1);
  CHECK(data.skipped().size() == 4);
  CHECK(mentions(warnings, "A002.skeleton: no body"));

  scratch.write("set/S001C001P001R001A003.skeleton", clean.substr(0, 900));
  CHECK(mentions(error_of([&] { open_dataset(scratch / "set"); }), "A003.skeleton:"));
  CHECK(open_dataset(scratch / "set", {.skip_bad = true}).skipped().size() == 5);
}

TEST_CASE("NTU: the list of missing samples is honoured, given or lying beside the data") {
  const std::string list =
      "1 of the samples is incomplete.\r\nPlease ignore it.\r\n\r\nS001C001P001R001A002\r\n";
  for (const std::string place : {"top/set/", "top/", "elsewhere/"}) {
    const ScratchFolder scratch;
    scratch.write("top/set/S001C001P001R001A001.skeleton", skeleton_file({{}}));
    scratch.write("top/set/S001C001P001R001A002.skeleton", "damaged");
    const auto file = scratch.write(place + "NTU_RGBD_samples_with_missing_skeletons.txt", list);
    const Dataset data =
        open_dataset(scratch / "top/set", {.labels = place == "elsewhere/" ? file : ""});
    CHECK(data.size() == 1);
    REQUIRE(data.skipped().size() == 1);
    CHECK(mentions(data.skipped()[0].reason, "missing skeletons"));
  }
}

TEST_CASE("NTU: the official list and class names are ours" *
          doctest::skip(testing::lacks_real_data())) {
  const ScratchFolder scratch;
  for (const char* name :
       {"S001C002P005R002A007", "S001C002P005R002A008", "S001C002P006R001A008"}) {
    scratch.write(std::string(name) + ".skeleton", skeleton_file({{}}));
  }
  const auto list = testing::real_data("ntu/NTU_RGBD120_samples_with_missing_skeletons.txt");
  CHECK(open_dataset(scratch.path(), {.labels = list}).size() == 1);
  const std::string names = testing::read_bytes(testing::real_data("ntu/class_names.tsv"));
  for (const int action : {1, 50, 60, 61, 120}) {
    CHECK(mentions(names, fmt::format("A{:03}\t{}", action, ntu::class_name(action))));
  }
}

TEST_CASE("NTU: synthetic files have ghosts and gaps, and their people come back") {
  const ScratchFolder scratch;
  const NtuSynthOptions options{.fraction = 0.001};
  write_synthetic(options, scratch / "set");
  const auto made = synthesise_ntu(options);
  const Dataset read = open_dataset(scratch / "set");
  REQUIRE(read.size() == made->size());
  int haunted = 0;
  int broken = 0;
  for (std::size_t index = 0; index < read.size(); ++index) {
    const Clip original = made->clip(index);
    const Clip clip = read.clip(index);
    REQUIRE(std::tie(clip.name, clip.label, clip.subject, clip.people, clip.frames) ==
            std::tie(original.name, original.label, original.subject, original.people,
                     original.frames));
    const auto error_as = [&](int person) {
      float worst = 0;
      for (int frame = 0; frame < clip.frames; ++frame) {
        worst = std::max(
            worst, std::abs(clip.point(0, frame, 3)[0] - original.point(person, frame, 3)[0]));
      }
      return worst;
    };
    CHECK(std::min(error_as(0), error_as(clip.people - 1)) < 1e-6);
    const std::string text = testing::read_bytes(scratch / "set" / (clip.name + ".skeleton"));
    haunted += std::ssize(ntu::parse_skeleton_file({.bytes = text}).tracks) > clip.people ? 1 : 0;
    broken += mentions(text, "\n0\r\n") ? 1 : 0;
  }
  CHECK(haunted >= 5);
  CHECK(broken >= 2);
}

}  // namespace skelkern::ntu_test
