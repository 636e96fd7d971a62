#include <doctest/doctest.h>

#include <algorithm>

#include "skeleton/wild_joints.hpp"
#include "skelkern/skelkern.hpp"

namespace skelkern::testing {
namespace {

const SynthOptions few_actions{.classes = 4, .subjects = 3};

const Model& model_of_few_actions() {
  static const Model model =
      learn_stream(train(*synthesise(few_actions), preset("sck")), *synthesise(few_actions));
  return model;
}

Clip with_joint_at(Clip clip, int frame, int joint, float value) {
  std::ranges::fill(clip.point(0, frame, joint), value);
  return clip;
}

std::vector<Event> all_events(const Model& model, const Clip& clip) {
  Stream stream(model);
  auto events = stream.push(clip);
  for (const Event& event : stream.finish()) events.push_back(event);
  return events;
}

}  // namespace

TEST_CASE("a wild joint costs a prediction no more than a missing one") {
  const Model& model = model_of_few_actions();
  const Clip clip = synthesise(few_actions)->clip(5);
  for (const float wild : {-9999.0F, 1e9F, 30.0F}) {
    for (const int frame : {0, clip.frames / 2, clip.frames - 1}) {
      for (const int joint : {0, 4, 11}) {
        CHECK(model.predict(with_joint_at(clip, frame, joint, wild)).score ==
              model.predict(with_joint_at(clip, frame, joint, NAN)).score);
      }
    }
  }
}

TEST_CASE("a wild joint costs training no more than a missing one") {
  const Clip recording = synthesise_recording(few_actions, 4).clip;
  const auto events_after = [&](float value) {
    auto clips = synthesise_clips(few_actions);
    clips[2] = with_joint_at(clips[2], 7, 4, value);
    const std::vector<Recording> taught{synthesise_recording(few_actions, 1)};
    return all_events(learn_stream(train(clips, preset("sck")), taught), recording);
  };
  CHECK_FALSE(events_after(NAN).empty());
  CHECK(events_after(1e9F) == events_after(NAN));
}

TEST_CASE("two fingertips that meet for a moment are not wild") {
  Clip clip(make_layout({.name = "tips", .axes = 2, .joints = {"thumb", "index"}}), 1, 9);
  for (int frame = 0; frame < clip.frames; ++frame) {
    std::ranges::fill(clip.point(0, frame, 0), 100.0F);
    std::ranges::fill(clip.point(0, frame, 1), frame == 4 ? 105.0F : 180.0F);
  }
  CHECK_FALSE(has_wild_joints(clip));
}

TEST_CASE("a frame that is wild as a whole costs a stream no event") {
  const Clip clip = synthesise_recording(few_actions, 4).clip;
  const auto expected = all_events(model_of_few_actions(), clip).size();
  REQUIRE(expected > 0);
  for (const int frame : {0, 5}) {
    Clip half = clip;
    Clip scaled = clip;
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      if (joint % 2 == 0) half = with_joint_at(half, frame, joint, -9999);
      for (float& value : scaled.point(0, frame, joint)) value *= 1000;
    }
    CHECK(all_events(model_of_few_actions(), half).size() == expected);
    CHECK(all_events(model_of_few_actions(), scaled).size() == expected);
  }
}

TEST_CASE("a wild joint costs a stream no more than a missing one") {
  const Model& model = model_of_few_actions();
  const Recording recording = synthesise_recording(few_actions, 4);
  const auto within_an_action = static_cast<int>(recording.spans[1].start) + 5;
  for (const int frame : {0, 3, within_an_action}) {
    const auto expected = all_events(model, with_joint_at(recording.clip, frame, 3, NAN));
    CHECK(expected.size() >= 2);
    CHECK(all_events(model, with_joint_at(recording.clip, frame, 3, -9999)) == expected);
  }
}

TEST_CASE("a frame of nothing but a sentinel is wild, and a second hand is not") {
  Clip clip = synthesise(few_actions)->clip(0);
  for (int joint = 0; joint < clip.layout->size(); ++joint)
    clip = with_joint_at(clip, 5, joint, -9999);
  CHECK(has_wild_joints(clip));

  // Two tight clusters, one of which comes into view far from the other.
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      const float other_hand = frame < 5 ? NAN : 1;
      clip = with_joint_at(clip, frame, joint, 0.01F * joint + (joint > 11 ? other_hand : 0));
    }
  }
  CHECK_FALSE(has_wild_joints(clip));
}

}  // namespace skelkern::testing
