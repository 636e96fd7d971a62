#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "recogniser/extractor.hpp"
#include "skelkern/skelkern.hpp"
#include "support/errors.hpp"

namespace skelkern::testing {
namespace {

using Row = std::vector<float>;

Clip one_clip(const std::string& layout = "kinect-v1", int people = 1) {
  return synthesise({.layout = layout, .classes = 2, .paired_classes = people - 1, .frames = 24})
      ->clip(1);
}

Row row_of(const Extractor& extractor, const Clip& clip) {
  Row row(extractor.size());
  extractor.describe({&clip, 1}, row);
  return row;
}

double squared_length(std::span<const float> row) {
  return std::inner_product(row.begin(), row.end(), row.begin(), 0.0);
}

double gap_between(Row a, const Row& b) {
  std::transform(a.begin(), a.end(), b.begin(), a.begin(), std::minus<>());
  return std::sqrt(squared_length(a) / squared_length(b));
}

Clip mirror_image(const Clip& clip) {
  Clip image = clip;
  for (int person = 0; person < clip.people; ++person) {
    for (int frame = 0; frame < clip.frames; ++frame) {
      for (int joint = 0; joint < clip.layout->size(); ++joint) {
        const auto twin = clip.point(person, frame, clip.layout->mirror[joint]);
        std::copy(twin.begin(), twin.end(), image.point(person, frame, joint).begin());
        image.point(person, frame, joint)[0] *= -1;
      }
    }
  }
  return image;
}

const std::vector<std::string> tuned_presets{"sck", "dck", "sck+dck", "sck-plus", "default"};

}  // namespace

TEST_CASE("descriptors have the published sizes") {
  const auto size = [](const Recipe& recipe, const char* layout) {
    return Extractor(recipe, builtin_layout(layout), 1).size();
  };
  CHECK(size(preset("textbook-sck"), "florence3d") == 26565);
  CHECK(size(preset("textbook-sck").with({"descriptor.time.pivots=7"}), "kinect-v1") == 40480);
  CHECK(size(preset("textbook-dck").with({"descriptor.most-joints=6"}), "florence3d") == 9450);
  CHECK(size(preset("textbook-dck"), "kinect-v1") == 16920);
  CHECK(size(preset("textbook-sck").with({"descriptor.order=2"}), "florence3d") == 15 * 231);
}

TEST_CASE("a clip of one frame, or with no motion, has a finite descriptor") {
  const Clip single = one_clip().slice(3, 1);
  Clip still(single.layout, 1, 20);
  for (std::size_t i = 0; i < still.coordinates.size(); ++i)
    still.coordinates[i] = single.coordinates[i % 60];
  auto names = tuned_presets;
  names.insert(names.end(), {"textbook-sck", "textbook-dck"});
  for (const auto& name : names) {
    INFO(name);
    const Extractor extractor(preset(name), single.layout, 1);
    CHECK(std::isnormal(squared_length(row_of(extractor, single))));
    CHECK(std::isnormal(squared_length(row_of(extractor, still))));
  }
}

TEST_CASE("the mirror map gives the descriptor of the mirror image") {
  const Clip clip = one_clip("msr-action3d", 2);
  for (const auto& name : tuned_presets) {
    INFO(name);
    const Extractor extractor(preset(name), clip.layout, 2);
    const MirrorMap map = extractor.columns().mirror;
    const Row own = row_of(extractor, clip);
    Row mapped(own.size());
    for (std::size_t i = 0; i < own.size(); ++i)
      mapped[i] = static_cast<float>(map.sign[i]) * own[map.twin[i]];
    CHECK(gap_between(mapped, row_of(extractor, mirror_image(clip))) < 0.01);
    CHECK(gap_between(mapped, own) > 0.05);
  }
}

TEST_CASE(
    "two people give one descriptor whichever is listed first, and it sees how far apart they "
    "are") {
  const Clip pair = one_clip("kinect-v2", 2);
  REQUIRE(pair.people == 2);
  const Extractor extractor(preset("default"), pair.layout, 2);
  const Row row = row_of(extractor, pair);
  const auto second = static_cast<std::ptrdiff_t>(pair.coordinates.size() / 2);

  Clip swapped = pair;
  std::rotate(swapped.coordinates.begin(), swapped.coordinates.begin() + second,
              swapped.coordinates.end());
  CHECK(gap_between(row_of(extractor, swapped), row) < 1e-6);

  Clip apart = pair;
  for (auto x = apart.coordinates.begin() + second; x != apart.coordinates.end(); x += 3) *x += 1;
  CHECK(gap_between(row_of(extractor, apart), row) > 0.05);
}

TEST_CASE("a row does not depend on the clips described with it") {
  const auto clips = synthesise_clips({.classes = 5, .subjects = 1, .clips = 5, .frames = 70});
  for (const char* name : {"textbook-sck", "textbook-dck", "sck-plus", "default"}) {
    const Extractor extractor(preset(name), clips[0].layout, 1);
    Row rows(clips.size() * extractor.size());
    extractor.describe(clips, rows);
    for (std::size_t i = 0; i < clips.size(); ++i) {
      const Row alone = row_of(extractor, clips[i]);
      CHECK(std::equal(alone.begin(), alone.end(), &rows[i * alone.size()]));
    }
  }
}

TEST_CASE("a joint that never appears is refused by the textbook presets and kept by the others") {
  Clip clip = one_clip();
  const int hand = clip.layout->find("hand_left").value_or(0);
  for (int frame = 0; frame < clip.frames; ++frame) clip.point(0, frame, hand)[1] = NAN;
  CHECK(mentions(error_of([&] {
                   row_of({preset("textbook-sck"), clip.layout, 1}, clip);
                 }),
                 "hand_left is missing"));
  for (const auto& name : tuned_presets) {
    CHECK(std::isnormal(squared_length(row_of({preset(name), clip.layout, 1}, clip))));
  }
}

TEST_CASE("a layout with no depth, bones or sides is described without the steps that need them") {
  Clip clip(make_layout({.axes = 2, .joints = {"snout", "ear_left", "tail"}}), 1, 12);
  for (std::size_t i = 0; i < clip.coordinates.size(); ++i)
    clip.coordinates[i] = 300 + 50 * std::sin(static_cast<float>(i));
  const Extractor extractor(preset("default"), clip.layout, 1);
  CHECK(std::isnormal(squared_length(row_of(extractor, clip))));
  CHECK(std::count(extractor.notes().begin(), extractor.notes().end(),
                   "face-forward is left out: the joints are 2-D") == 1);
}

}  // namespace skelkern::testing
