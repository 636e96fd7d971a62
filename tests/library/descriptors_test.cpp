#include <doctest/doctest.h>

#include <algorithm>
#include <array>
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

Clip wandering(const std::string& layout) {
  Clip clip(builtin_layout(layout), 1, 20);
  const std::size_t width = clip.coordinates.size() / clip.frames;
  for (std::size_t i = 0; i < clip.coordinates.size(); ++i) {
    const auto own = static_cast<double>(i % width);
    const std::size_t frame = i / width;
    clip.coordinates[i] = static_cast<float>(
        std::sin(own * own) + 0.2 * std::sin(own + 0.15 * static_cast<double>(frame)));
  }
  return clip;
}

Row columns_of(const Part& part, const Row& row) {
  const auto own = std::span(row).subspan(part.first, part.size);
  return {own.begin(), own.end()};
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
  for (const Clip& clip : {one_clip("msr-action3d", 2), wandering("mediapipe-hand"),
                           wandering("mediapipe-pose-hands")}) {
    // One of MediaPipe's shoulders hangs from the other, so the body's size differs in a mirror.
    const double tolerance = clip.layout->name == "mediapipe-pose-hands" ? 0.03 : 0.01;
    for (const auto& name : tuned_presets) {
      const Extractor extractor(preset(name), clip.layout, clip.people);
      const Columns columns = extractor.columns();
      const Row own = row_of(extractor, clip);
      const Row image = row_of(extractor, mirror_image(clip));
      Row mapped(own.size());
      for (std::size_t i = 0; i < own.size(); ++i)
        mapped[i] = static_cast<float>(columns.mirror.sign[i]) * own[columns.mirror.twin[i]];
      CHECK(gap_between(mapped, own) > 0.05);
      for (const Part& part : columns.parts) {
        INFO(name, ", ", part.name, ", ", clip.layout->name);
        // The optional ones are of the room, to which no mirror is held.
        if (part.offer == 0 || part.name == "speed")
          CHECK(gap_between(columns_of(part, mapped), columns_of(part, image)) < tolerance);
      }
    }
  }
}

TEST_CASE("of the default's descriptors, only the optional see place, heading, unit and rate") {
  const Clip clip = one_clip("kinect-v1", 2);
  Clip other = clip;
  for (std::size_t i = 0; i < other.coordinates.size(); i += 3) {
    const std::array turned{clip.coordinates[i + 2] + 4, clip.coordinates[i + 1],
                            -clip.coordinates[i]};
    for (const int axis : {0, 1, 2}) other.coordinates[i + axis] = 100 * turned[axis];
  }
  for (double& time : other.times) time *= 2;
  const Extractor extractor(preset("default"), clip.layout, 2);
  const Row before = row_of(extractor, clip);
  const Row after = row_of(extractor, other);
  for (const Part& part : extractor.columns().parts) {
    INFO(part.name);
    const bool sees = part.offer > 0 && part.name != "path" && part.name != "lean";
    const double gap = gap_between(columns_of(part, before), columns_of(part, after));
    CHECK((sees ? gap > 0.1 : gap < 0.01));
  }
}

TEST_CASE("an extractor leaves out the descriptors that are not wanted, and no others") {
  const Clip clip = one_clip();
  const Extractor all(preset("default"), clip.layout, 1);
  const auto parts = all.columns().parts;
  std::vector<bool> wanted(parts.size());
  wanted[1] = wanted.back() = true;
  const Row whole = row_of(all, clip);
  const Row some = row_of(all.only(wanted), clip);
  for (std::size_t p = 0; p < parts.size(); ++p)
    CHECK(columns_of(parts[p], some) ==
          (wanted[p] ? columns_of(parts[p], whole) : Row(parts[p].size)));
}

TEST_CASE("doubtful frames count for less, on any scale of confidence, if the recipe says so") {
  const Clip clean = one_clip();
  Clip wrong = clean;
  const int hand = clean.layout->find("hand_left").value_or(0);
  for (int frame = 8; frame < 14; ++frame) wrong.point(0, frame, hand)[1] += 0.3F;
  const auto rated = [&](float sure, float doubtful) {
    Clip clip = wrong;
    clip.confidences.assign(clip.coordinates.size() / 3, sure);
    for (int frame = 8; frame < 14; ++frame) clip.confidence(0, frame, hand) = doubtful;
    return clip;
  };
  const Extractor weighing(preset("default"), clean.layout, 1);
  const Row weighed = row_of(weighing, rated(0.9F, 0.3F));
  CHECK(gap_between(weighed, row_of(weighing, clean)) <
        0.9 * gap_between(row_of(weighing, wrong), row_of(weighing, clean)));
  CHECK(gap_between(weighed, row_of(weighing, rated(90, 30))) < 1e-3);
  CHECK(row_of(weighing, rated(0.5F, 0.5F)) == row_of(weighing, wrong));
  const Extractor plain(preset("sck"), clean.layout, 1);
  CHECK(row_of(plain, rated(0.9F, 0.3F)) == row_of(plain, wrong));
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
