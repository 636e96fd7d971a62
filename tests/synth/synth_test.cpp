#include "skelkern/synth.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "facts/ntu.hpp"
#include "support/errors.hpp"

namespace skelkern::synth_test {

using testing::error_of;
using testing::mentions;

float coordinate(const Clip& clip, int frame, std::string_view joint, int axis) {
  return clip.point(0, frame, *clip.layout->find(joint))[axis];
}

float apart(std::span<const float> a, std::span<const float> b) {
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

Clip clip_named(const SynthOptions& options, std::string_view name) {
  const auto source = synthesise(options);
  const auto infos = source->infos();
  return source->clip(std::ranges::find(infos, name, &ClipInfo::name) - infos.begin());
}

float farthest_travel(const Clip& clip, int first, int last) {
  float farthest = 0;
  for (int frame = first; frame <= last; ++frame) {
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      farthest =
          std::max(farthest, apart(clip.point(0, frame, joint), clip.point(0, first, joint)));
    }
  }
  return farthest;
}

template <class Test>
std::pair<std::size_t, std::size_t> split_sizes(const ClipSource& clips, const Test& trains) {
  const std::size_t training = std::ranges::count_if(
      clips.infos(), [&](const ClipInfo& info) { return trains(*ntu::Sample::named(info.name)); });
  return {training, clips.size() - training};
}

bool trains_across_subjects(const ntu::Sample& sample) {
  return std::ranges::binary_search(ntu::training_performers(), sample.performer);
}

TEST_CASE("a synthetic clip depends on the seed and its place alone") {
  const auto few = synthesise({.clips = 30});
  const auto many = synthesise_clips({.clips = 90});
  for (const std::size_t index : {29, 3, 17}) {
    CHECK(few->clip(index).coordinates == many[index].coordinates);
    CHECK(few->infos()[index] == many[index]);
  }
  CHECK(synthesise({.seed = 2})->clip(3).coordinates != many[3].coordinates);
}

TEST_CASE("synthetic clips are dealt evenly, complete and distinctly named, in every layout") {
  for (const char* layout : {"kinect-v1", "kinect-v2", "florence3d", "msr-action3d"}) {
    const auto clips = synthesise_clips(
        {.layout = layout, .classes = 120, .paired_classes = 26, .subjects = 1, .frames = 8});
    std::map<std::string, int> of_class;
    std::set<std::string> names;
    int pairs = 0;
    for (const Clip& clip : clips) {
      ++of_class[clip.label];
      names.insert(clip.name);
      pairs += clip.people - 1;
      REQUIRE(std::ranges::all_of(clip.coordinates, [](float x) { return std::abs(x) < 8; }));
    }
    CHECK(clips.front().layout->name == layout);
    CHECK(names.size() == 240);
    CHECK(of_class.size() == 120);
    CHECK(pairs == 52);
  }
}

TEST_CASE("without sensor noise, bones keep their lengths; with it they do not") {
  const auto worst_stretch = [](double noise) {
    float worst = 0;
    for (const Clip& clip : synthesise_clips({.layout = "kinect-v2",
                            .classes = 33,
                            .paired_classes = 9,
                            .subjects = 1,
                            .clips = 33,
                            .frames = 20,
                            .noise = noise})) {
      for (int joint = 1; joint < clip.layout->size(); ++joint) {
        const auto bone = [&](int frame) {
          return apart(clip.point(0, frame, joint),
                       clip.point(0, frame, clip.layout->parents[joint]));
        };
        for (int frame = 1; frame < clip.frames; ++frame)
          worst = std::max(worst, std::abs(bone(frame) - bone(0)));
      }
    }
    return worst;
  };
  CHECK(worst_stretch(0) < 1e-4);
  CHECK(worst_stretch(1) > 0.02);
}

TEST_CASE("synthetic actions do what their names say") {
  const SynthOptions exact{.noise = 0};
  const Clip sitting = clip_named(exact, "s01_t01_sit-down");
  CHECK(coordinate(sitting, 0, "head", 1) - coordinate(sitting, sitting.frames - 1, "head", 1) >
        0.2);
  CHECK(coordinate(sitting, 0, "shoulder_right", 0) > coordinate(sitting, 0, "shoulder_left", 0));

  const auto lead_of_right_hand = [&](std::string_view name) {
    const Clip clip = clip_named(exact, name);
    return coordinate(clip, clip.frames / 2, "hand_right", 1) -
           coordinate(clip, clip.frames / 2, "hand_left", 1);
  };
  CHECK(lead_of_right_hand("s01_t01_wave") > 0.5);
  CHECK(lead_of_right_hand("s03_t01_wave") < -0.5);

  float gap_before = 0;
  float gap_during = 0;
  for (const Clip& pair :
       synthesise_clips({.classes = 1, .paired_classes = 1, .subjects = 2, .clips = 10})) {
    const int hand = *pair.layout->find("hand_right");
    const int middle = pair.frames / 2;
    gap_before += apart(pair.point(0, 0, hand), pair.point(1, 0, hand));
    gap_during += apart(pair.point(0, middle, hand), pair.point(1, middle, hand));
  }
  CHECK(gap_during < gap_before / 2);
}

TEST_CASE("a synthetic recording has each action once, with idle stretches and no jumps") {
  const auto [clip, spans] = synthesise_recording({.noise = 0}, 2);
  std::set<std::string> labels;
  std::int64_t idle_from = 0;
  for (const auto& span : spans) {
    labels.insert(span.label);
    CHECK(span.start - idle_from >= 30);
    CHECK(farthest_travel(clip, span.start, span.end) > 0.25);
    CHECK(farthest_travel(clip, span.start - 1, span.start) < 0.08);
    idle_from = span.end + 1;
  }
  CHECK(labels.size() == 12);
  CHECK(clip.frames - idle_from >= 30);
  CHECK(synthesise_recording({.noise = 0}, 2, 2).clip.coordinates != clip.coordinates);
}

TEST_CASE("someone idle sways but goes nowhere") {
  const Clip clip = synthesise_idle({.noise = 0}, 1, 600);
  CHECK(farthest_travel(clip, 0, 599) > 0.01);
  CHECK(farthest_travel(clip, 0, 599) < 0.2);
}

TEST_CASE("the stand-in for NTU 60 has its sizes") {
  const auto clips = synthesise_ntu();
  std::set<std::string> names;
  std::set<std::string> subjects;
  std::set<std::string> paired;
  std::vector<int> lengths;
  for (const ClipInfo& info : clips->infos()) {
    names.insert(info.name);
    subjects.insert(info.subject);
    if (info.people == 2) paired.insert(info.label);
    lengths.push_back(info.frames);
  }
  std::ranges::sort(lengths);
  CHECK(names.size() == 56'578);
  CHECK(subjects.size() == 40);
  CHECK(paired.size() == 11);
  CHECK(lengths[lengths.size() / 2] == 76);
  CHECK(clips->layout()->size() == 25);
  CHECK(split_sizes(*clips, trains_across_subjects) ==
        std::pair<std::size_t, std::size_t>(40'091, 16'487));
  CHECK(split_sizes(*clips, [](auto sample) { return sample.camera > 1; }).first == 37'646);

  const auto part = synthesise_ntu({.fraction = 0.01});
  CHECK(part->size() == 566);
  const auto whole = std::ranges::find(clips->infos(), part->infos()[100]);
  CHECK(clips->clip(whole - clips->infos().begin()).coordinates == part->clip(100).coordinates);
}

TEST_CASE("the stand-in for NTU 120 has its sizes") {
  const auto clips = synthesise_ntu({.classes = 120});
  CHECK(std::ranges::adjacent_find(clips->infos(), {}, &ClipInfo::name) == clips->infos().end());
  CHECK(split_sizes(*clips, trains_across_subjects) ==
        std::pair<std::size_t, std::size_t>(63'026, 50'919));
  CHECK(split_sizes(*clips, [](auto sample) { return sample.setup % 2 == 0; }).first == 54'468);
  for (const char* exemplar : {"S001C003P008R001A055", "S018C003P008R001A115"}) {
    CHECK(std::ranges::count(clips->infos(), exemplar, &ClipInfo::name) == 1);
  }
}

TEST_CASE("the synthesiser refuses options out of range") {
  CHECK_THROWS_AS(synthesise({.classes = 121}), UsageError);
  CHECK_THROWS_AS(synthesise({.subjects = 0}), UsageError);
  CHECK_THROWS_AS(synthesise({.noise = std::nan("")}), UsageError);
  CHECK_THROWS_AS(synthesise_ntu({.fraction = 1e-9}), UsageError);
  CHECK(mentions(error_of([] { synthesise({.paired_classes = 13}); }), "paired classes is 13"));
  CHECK(
      mentions(error_of([] { write_synthetic({}, "florence3d", "unused"); }), "at most 9 classes"));
}

}  // namespace skelkern::synth_test
