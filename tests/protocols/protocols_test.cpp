#include "skelkern/protocols.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/random.hpp"
#include "support/errors.hpp"

namespace skelkern::testing {
namespace {

using Infos = std::vector<ClipInfo>;
using NameSet = std::set<std::string>;

Infos clips_by_subjects(int subjects, int classes) {
  Infos clips;
  for (int action = 1; action <= classes; ++action) {
    for (int subject = 1; subject <= subjects; ++subject) {
      clips.push_back({.name = fmt::format("a{:02}_s{:02}_e01", action, subject),
                       .label = std::to_string(action),
                       .subject = std::to_string(subject)});
    }
  }
  return clips;
}

// Three recordings of each of four classes, cut into windows, with no subject ids.
Infos windows_of_recordings() {
  Infos clips;
  for (int recording = 0; recording < 12; ++recording) {
    for (int window = 0; window < 3 + recording; ++window) {
      clips.push_back({.name = fmt::format("r{}@{}", recording, window),
                       .label = std::to_string(recording / 3),
                       .recording = fmt::format("r{}", recording)});
    }
  }
  return clips;
}

Infos ntu_named_clips() {
  Infos clips;
  for (const int action : {1, 2, 7, 61}) {
    for (const int setup : {1, 18}) {
      for (const int camera : {1, 2, 3}) {
        for (const int performer : {3, 8, 103, 106}) {
          clips.push_back({.name = fmt::format("raw/S{:03}C{:03}P{:03}R001A{:03}", setup, camera,
                                               performer, action),
                           .label = std::to_string(action),
                           .subject = std::to_string(performer)});
        }
      }
    }
  }
  return clips;
}

NameSet field_of(const Infos& clips, const std::vector<std::size_t>& chosen,
                 std::string ClipInfo::*field) {
  NameSet values;
  for (const std::size_t index : chosen) values.insert(clips[index].*field);
  return values;
}

void check_kept_apart(const Infos& clips, const Protocol& protocol, std::string ClipInfo::*field) {
  NameSet names;
  for (const Split& split : protocol.splits) {
    CHECK(names.insert(split.name).second);
    CHECK(split.train.size() + split.test.size() == clips.size());
    const NameSet trained = field_of(clips, split.train, field);
    for (const auto& tested : field_of(clips, split.test, field)) CHECK(!trained.contains(tested));
  }
}

std::string warnings_of_protocol(const Infos& clips, const ProtocolOptions& options = {}) {
  std::string warnings;
  make_protocol(clips, options, {.on_warning = [&](const std::string& text) { warnings += text; }});
  return warnings;
}

std::string refusal_of_protocol(const Infos& clips, const ProtocolOptions& options = {}) {
  return error_of([&] { make_protocol(clips, options); });
}

TEST_CASE("protocols keep each subject on one side, in different splits") {
  const Infos clips = clips_by_subjects(10, 3);
  const std::vector<std::pair<std::string, std::size_t>> expected = {
      {"ten-splits", 10}, {"odd-even", 1}, {"loso", 10}, {"all-halves", 252}, {"k-fold", 5}};
  for (const auto& kind : expected) {
    const Protocol protocol = make_protocol(clips, {.name = kind.first});
    check_kept_apart(clips, protocol, &ClipInfo::subject);
    std::set<std::vector<std::size_t>> different;
    for (const Split& split : protocol.splits) different.insert(split.train);
    CHECK(different.size() == kind.second);
    CHECK(protocol.splits.size() == kind.second);
  }
}

TEST_CASE("with no subject ids, windows of a recording stay together and it is said") {
  const Infos clips = windows_of_recordings();
  for (const char* name : {"ten-splits", "odd-even", "loso", "all-halves", "k-fold"}) {
    check_kept_apart(clips, make_protocol(clips, {.name = name}), &ClipInfo::recording);
    CHECK(mentions(warnings_of_protocol(clips, {.name = name}), "grouped by recording"));
  }
}

TEST_CASE("random splits of recordings train on every class, whatever the seed") {
  const Infos clips = windows_of_recordings();
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    for (const char* name : {"ten-splits", "k-fold"}) {
      for (const Split& split : make_protocol(clips, {.name = name, .seed = seed}).splits) {
        CHECK(field_of(clips, split.train, &ClipInfo::label).size() == 4);
      }
    }
  }
}

TEST_CASE("a clip with no subject goes with the subject of its recording") {
  Infos clips = clips_by_subjects(3, 2);
  clips[0].recording = "shared";
  clips.push_back({.name = "late", .label = "1", .recording = "shared"});
  const Protocol protocol = make_protocol(clips, {.train_subjects = {"1"}});
  CHECK(field_of(clips, protocol.splits[0].train, &ClipInfo::name).contains("late"));
}

TEST_CASE("k-fold tests each clip once, and does not depend on the order of the clips") {
  Infos clips = windows_of_recordings();
  const auto tested_names = [&] {
    std::vector<NameSet> folds;
    for (const Split& split : make_protocol(clips, {.name = "k-fold", .folds = 3}).splits) {
      folds.push_back(field_of(clips, split.test, &ClipInfo::name));
    }
    return folds;
  };
  const auto folds = tested_names();
  NameSet all;
  for (const NameSet& fold : folds) {
    for (const std::string& name : fold) CHECK(all.insert(name).second);
  }
  CHECK(all.size() == clips.size());
  Random(4).shuffle(clips);
  CHECK(tested_names() == folds);
}

TEST_CASE("ten-splits uses the published subjects for a benchmark, and says when it does not") {
  const Infos clips = clips_by_subjects(10, 3);
  const auto on = [&](const char* benchmark) {
    return make_protocol(clips, {.name = "ten-splits", .benchmark = benchmark});
  };
  CHECK(on("florence3d").splits.front().name == "train 3,4,5,6,10");
  CHECK(on("utkinect").splits.back().name == "train 1,6,8,9,10");
  for (const Split& split : on("msr-action3d").splits) {
    const NameSet trained = field_of(clips, split.train, &ClipInfo::subject);
    CHECK((trained.contains("2") && trained.contains("3") && trained.contains("5")));
  }
  CHECK(mentions(on("").description, "random halves"));
  CHECK(make_protocol(clips_by_subjects(4, 2), {.name = "ten-splits"}).splits.size() == 6);
}

TEST_CASE("a converted benchmark is known by its counts") {
  Infos clips = clips_by_subjects(10, 10);
  const Infos second_takes = clips;
  clips.insert(clips.end(), second_takes.begin() + 1, second_takes.end());
  CHECK(mentions(make_protocol(clips).description, "UTKinect"));
}

TEST_CASE("action-sets trains each set of eight classes alone") {
  const Infos clips = clips_by_subjects(10, 20);
  const auto splits =
      make_protocol(clips, {.name = "action-sets", .benchmark = "msr-action3d"}).splits;
  REQUIRE(splits.size() == 30);
  const NameSet second = {"1", "4", "7", "8", "9", "11", "12", "14"};
  CHECK(field_of(clips, splits[10].train, &ClipInfo::label) == second);
  CHECK(field_of(clips, splits[10].test, &ClipInfo::label) == second);
  CHECK(mentions(refusal_of_protocol(ntu_named_clips(), {.name = "action-sets"}), "MSR-Action3D"));
}

TEST_CASE("odd-even goes by the subjects' numbers, or else by their order") {
  Infos clips = clips_by_subjects(3, 2);
  const auto training = [&](const std::vector<std::string>& names) {
    for (std::size_t i = 0; i < clips.size(); ++i) clips[i].subject = names[i % 3];
    return make_protocol(clips, {.name = "odd-even"}).splits[0].name;
  };
  CHECK(training({"s02", "s04", "s07"}) == "train s07");
  CHECK(training({"c", "a", "b"}) == "train a,c");
}

TEST_CASE("‹train_subjects› matches numbers however they are padded") {
  const Infos clips = clips_by_subjects(4, 2);
  const Split split = make_protocol(clips, {.train_subjects = {"03", "1"}}).splits[0];
  CHECK(field_of(clips, split.test, &ClipInfo::subject) == NameSet{"2", "4"});
  CHECK(mentions(refusal_of_protocol(clips, {.train_subjects = {"9"}}), "are 1, 2, 3, 4"));
  CHECK(mentions(refusal_of_protocol(clips, {.train_subjects = {"1", "2", "3", "4"}}),
                 "no clip to test"));
}

TEST_CASE("NTU's protocols read the clips' names") {
  const Infos clips = ntu_named_clips();
  const auto trained = [&](const char* name) {
    return field_of(clips, make_protocol(clips, {.name = name}).splits[0].train, &ClipInfo::name);
  };
  const NameSet by_performer = trained("xsub");
  const NameSet by_camera = trained("xview");
  const NameSet by_setup = trained("xset");
  for (const ClipInfo& clip : clips) {
    CHECK(by_performer.contains(clip.name) == (clip.subject == "8" || clip.subject == "103"));
    CHECK(by_camera.contains(clip.name) == !mentions(clip.name, "C001"));
    CHECK(by_setup.contains(clip.name) == mentions(clip.name, "S018"));
  }
  CHECK(trained("one-shot") == NameSet{"raw/S001C003P008R001A001", "raw/S001C003P008R001A007",
                                       "raw/S018C003P008R001A061"});
  CHECK(make_protocol(clips, {.name = "one-shot"}).splits[0].test.size() == 3 * 23);
  Infos lacking = clips;
  std::erase_if(lacking, [](const ClipInfo& clip) { return mentions(clip.name, "P008R001A007"); });
  CHECK(mentions(refusal_of_protocol(lacking, {.name = "one-shot"}), "S001C003P008R001A007"));
}

TEST_CASE("the usual protocol suits the data") {
  CHECK(make_protocol(clips_by_subjects(10, 2), {.benchmark = "utkinect"}).name == "ten-splits");
  CHECK(make_protocol(clips_by_subjects(10, 2)).name == "loso");
  CHECK(make_protocol(clips_by_subjects(11, 2)).name == "k-fold");
  CHECK(make_protocol(windows_of_recordings()).name == "k-fold");
  CHECK(make_protocol(ntu_named_clips()).name == "xsub");
}

TEST_CASE("data that comes split is tested as it is split") {
  const Infos clips = {{.name = "train/1", .label = "a"},
                       {.name = "test/1", .label = "a"},
                       {.name = "Set_TRAIN.ts#2", .label = "b"}};
  CHECK(make_protocol(clips).splits[0].train == std::vector<std::size_t>{0, 2});
  CHECK(mentions(warnings_of_protocol(clips, {.name = "xview"}), "check that it is xview"));
}

TEST_CASE("data that cannot be split is refused, with the cause") {
  CHECK(mentions(refusal_of_protocol(clips_by_subjects(4, 1)), "two classes"));
  CHECK(mentions(refusal_of_protocol(clips_by_subjects(1, 4)), "no other subject"));
  CHECK(mentions(refusal_of_protocol({{.name = "x"}}), "no clip has a label"));
  CHECK(mentions(refusal_of_protocol(clips_by_subjects(13, 2), {.name = "all-halves"}), "at most"));
  CHECK(mentions(refusal_of_protocol(clips_by_subjects(4, 2), {.name = "xsub"}), "NTU"));
  CHECK_THROWS_AS(make_protocol(clips_by_subjects(4, 2), {.name = "best"}), UsageError);
}

TEST_CASE("unlabelled clips, and classes that are tested but not trained, are warned of") {
  Infos clips = clips_by_subjects(3, 2);
  clips.push_back({.name = "unlabelled", .subject = "1"});
  clips.push_back({.name = "lone", .label = "rare", .subject = "1"});
  const std::string warnings = warnings_of_protocol(clips);
  CHECK(mentions(warnings, "1 of 8 clips have no label"));
  CHECK(mentions(warnings, "count it as wrong: rare"));
}

}  // namespace
}  // namespace skelkern::testing
