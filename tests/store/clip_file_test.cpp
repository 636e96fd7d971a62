#include "store/clip_file.hpp"

#include <doctest/doctest.h>
#include <sys/resource.h>

#include <cstring>

#include "sample_clips.hpp"
#include "skeleton/clip_span.hpp"
#include "store/file_kind.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace skelkern::testing {
namespace {

/// Between them they use every field.
std::vector<Clip> varied_clips() {
  auto clips = arm_clips(3);
  Layout scored = *clips[0].layout;
  scored.scores = {"wave", "other"};
  const auto layout = make_layout(scored);
  clips[0].times = {0, 0.1, 0.2, 0.35, 0.4};
  clips[0].frame_numbers = {10, 12, 14, 16, 1LL << 40};
  clips[0].recording = "morning";
  clips[1].people = 2;
  clips[1].frames = 3;
  clips[2].label.clear();
  clips[2].point(0, 1, 2)[0] = NAN;
  for (Clip& clip : clips) {
    clip.layout = layout;
    for (int i = 0; i < 2 * clip.frames; ++i) clip.scores.push_back(clip.coordinates[i]);
  }
  return clips;
}

void check_holds_varied_clips(const ClipFile& file) {
  const auto clips = varied_clips();
  REQUIRE(file.size() == clips.size());
  CHECK(*file.layout() == *clips[0].layout);
  CHECK(file.benchmark() == "arms");
  for (std::size_t i = 0; i < clips.size(); ++i) {
    const Clip read = file.clip(i);
    CHECK(static_cast<const ClipInfo&>(read) == static_cast<const ClipInfo&>(clips[i]));
    CHECK(read.scores == clips[i].scores);
    CHECK(read.times == clips[i].times);
    CHECK(read.frame_numbers == clips[i].frame_numbers);
    REQUIRE(read.coordinates.size() == clips[i].coordinates.size());
    for (std::size_t at = 0; at < read.coordinates.size(); ++at) {
      const float written = clips[i].coordinates[at];
      CHECK((std::isnan(written) ? std::isnan(read.coordinates[at])
                                 : read.coordinates[at] == written));
    }
  }
}

TEST_CASE("a clip file gives back all that was written") {
  const ScratchFolder folder;
  const auto clips = varied_clips();
  write_clip_file(ClipSpan(clips), folder / "clips.h5", "arms");
  CHECK(file_kind(folder / "clips.h5") == FileKind::clips);
  check_holds_varied_clips(ClipFile(folder / "clips.h5"));
}

TEST_CASE("a clip file's bytes do not depend on the thread count") {
  const ScratchFolder folder;
  const auto clips = arm_clips(50);
  write_clip_file(ClipSpan(clips), folder / "one.h5", "", {.threads = 1});
  write_clip_file(ClipSpan(clips), folder / "two.h5", "", {.threads = 2});
  CHECK(read_bytes(folder / "one.h5") == read_bytes(folder / "two.h5"));
}

TEST_CASE("a failed write leaves the earlier clip file, and nothing else") {
  const ScratchFolder folder;
  const auto file = folder.write("clips.h5", "earlier");
  auto clips = arm_clips(4);
  const auto write = [&] { write_clip_file(ClipSpan(clips), file); };

  SUBCASE("a clip that is not as listed") {
    clips[3].coordinates.pop_back();
    CHECK(mentions(error_of(write), "clip 3 does not have"));
  }
  SUBCASE("a limit on file size") {
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit low{1000, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &low);
    const std::string error = error_of(write);
    setrlimit(RLIMIT_FSIZE, &before);
    CHECK(mentions(error, "limit (ulimit -f) is 1.0 kB"));
  }
  CHECK(read_bytes(file) == "earlier");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("what is not a whole clip file is refused by name") {
  const ScratchFolder folder;
  const auto clips = arm_clips(4);
  write_clip_file(ClipSpan(clips), folder / "whole.h5");
  const std::string whole = read_bytes(folder / "whole.h5");
  const auto refusal = [&](std::string_view bytes) {
    return error_of([&] { ClipFile(folder.write("bad.h5", bytes)).size(); });
  };
  CHECK(mentions(refusal(""), "bad.h5: the file is empty"));
  CHECK(mentions(refusal("clip,label\n"), "bad.h5: expected an HDF5 file"));
  CHECK_FALSE(file_kind(folder / "bad.h5"));
  CHECK(mentions(refusal(whole.substr(0, whole.size() - 1)), "bad.h5: the file is damaged"));
  CHECK(mentions(error_of([&] { ClipFile(folder / "absent.h5").size(); }), "No such file"));
}

}  // namespace
}  // namespace skelkern::testing
