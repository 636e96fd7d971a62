#include <doctest/doctest.h>

#include <stdexcept>

#include "recogniser/extractor.hpp"
#include "sample_clips.hpp"
#include "skeleton/clip_span.hpp"
#include "skelkern/files.hpp"
#include "store/clip_file.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace skelkern::testing {
namespace {

struct Cancelled : std::exception {};

void extract_half(const std::vector<Clip>& clips, const std::filesystem::path& file) {
  RunOptions run{.threads = 1};
  run.on_progress = [](std::string_view, std::size_t done, std::size_t total) {
    if (2 * done >= total) throw Cancelled();
  };
  CHECK_THROWS_AS(extract(ClipSpan(clips), arm_recipe(), file, {}, run), Cancelled);
}

TEST_CASE("a feature file holds each clip's own descriptors") {
  const ScratchFolder folder;
  const auto clips = arm_clips(21);
  extract(ClipSpan(clips), arm_recipe(), folder / "features.h5");
  const ClipFile file(folder / "features.h5");
  const Extractor extractor(arm_recipe(), clips[0].layout, 1);
  std::vector<float> expected(extractor.size());
  std::vector<float> stored(extractor.size());
  for (std::size_t i = 0; i < clips.size(); ++i) {
    extractor.describe({&clips[i], 1}, expected);
    file.read_features(i, stored);
    CHECK(stored == expected);
    CHECK(file.clip(i).coordinates == clips[i].coordinates);
  }
  CHECK(recipe_of_features(folder / "features.h5") == arm_recipe());
}

TEST_CASE("an interrupted extraction") {
  const ScratchFolder folder;
  auto clips = arm_clips(128);
  Recipe recipe = arm_recipe();
  extract_half(clips, folder / "resumed.h5");
  std::size_t reusable = 64;

  SUBCASE("goes on where it stopped") {}
  SUBCASE("redoes a clip that has changed") {
    clips[3].point(0, 0, 2)[0] += 0.5F;
    reusable = 63;
  }
  SUBCASE("starts again for another recipe") {
    recipe = recipe.with({"descriptor.gamma=0.7"});
    reusable = 0;
  }
  SUBCASE("starts again for other clips") {
    clips.pop_back();
    reusable = 0;
  }
  CHECK(extract(ClipSpan(clips), recipe, folder / "resumed.h5").resumed == reusable);
  extract(ClipSpan(clips), recipe, folder / "straight.h5");
  CHECK(read_bytes(folder / "resumed.h5") == read_bytes(folder / "straight.h5"));
}

TEST_CASE("a clip that cannot be described leaves no file behind") {
  const ScratchFolder folder;
  auto clips = arm_clips(40);
  std::fill(clips[30].coordinates.begin(), clips[30].coordinates.end(), NAN);
  CHECK(mentions(error_of([&] { extract(ClipSpan(clips), arm_recipe(), folder / "out.h5"); }),
                 "clip 30"));
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("more shards than clips still merge into one run") {
  const ScratchFolder folder;
  const auto clips = arm_clips(3);
  std::vector<std::filesystem::path> parts;
  for (int number = 5; number >= 1; --number) {
    parts.push_back(folder / std::to_string(number));
    extract(ClipSpan(clips), arm_recipe(), parts.back(), {.shard = {number, 5}});
  }
  CHECK(merge_features(parts, folder / "merged.h5").clips == 3);
  extract(ClipSpan(clips), arm_recipe(), folder / "straight.h5");
  CHECK(read_bytes(folder / "merged.h5") == read_bytes(folder / "straight.h5"));
}

TEST_CASE("shards of the same clips with other coordinates do not merge") {
  const ScratchFolder folder;
  auto clips = arm_clips(4);
  const std::vector<std::filesystem::path> parts{folder / "1.h5", folder / "2.h5"};
  extract(ClipSpan(clips), arm_recipe(), parts[0], {.shard = {1, 2}});
  clips[1].point(0, 0, 2)[0] += 0.5F;
  extract(ClipSpan(clips), arm_recipe(), parts[1], {.shard = {2, 2}});
  CHECK(mentions(error_of([&] { merge_features(parts, folder / "merged.h5"); }), "different data"));
}

TEST_CASE("a merge never replaces one of its parts") {
  const ScratchFolder folder;
  const auto clips = arm_clips(4);
  const std::vector<std::filesystem::path> parts{folder / "1.h5"};
  extract(ClipSpan(clips), arm_recipe(), parts[0]);
  CHECK_THROWS_AS(merge_features(parts, folder / "./1.h5"), UsageError);
}

TEST_CASE("a stored row is not used for a clip that has changed since") {
  const ScratchFolder folder;
  auto clips = arm_clips(12);
  extract(ClipSpan(clips), arm_recipe(), folder / "features.h5");
  clips[5].point(0, 1, 2)[1] += 0.5F;
  const ClipSpan changed(clips);
  save(train(*with_features(changed, folder / "features.h5"), arm_recipe()), folder / "stored.h5");
  save(train(changed, arm_recipe()), folder / "fresh.h5");
  CHECK(read_bytes(folder / "stored.h5") == read_bytes(folder / "fresh.h5"));
}

}  // namespace
}  // namespace skelkern::testing
