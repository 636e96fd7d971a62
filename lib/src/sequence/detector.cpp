#include "sequence/detector.hpp"

#include <array>

#include "base/fail.hpp"
#include "base/kind.hpp"
#include "sequence/frames/cast.hpp"

namespace skelkern::sequence {
namespace {

constexpr std::array feature_kinds{Kind<FeaturesMaker>{"context", read_context}};
constexpr std::array decoder_kinds{Kind<Decoding>{"runs", read_runs}};

Pace stored_pace(const Record& learnt, std::size_t classes) {
  Pace pace{number_within(learnt, "action_seconds", {0.1, 60}),
            number_within(learnt, "frame_seconds", {1e-6, 10}), learnt.number("heeds_times") != 0,
            number_within(learnt, "longest", {1, 600}),
            learnt.array<double>("durations", {classes}).values};
  if (std::ranges::min(pace.usual) <= 0) fail("`durations` are not all positive");
  return pace;
}

}  // namespace

SequencePlan::SequencePlan(const Settings& settings)
    : features(read_kind(settings.table("features"), feature_kinds)),
      learner(read_row_learner(settings.table("learner"))),
      decoding(read_kind(settings.table("decoder"), decoder_kinds)),
      verdict(settings.table("verdict")),
      kind(settings.table("features").word("kind", "", {}) + '-' +
           settings.table("learner").word("kind", "", {})),
      background(settings.number("background", 0.45, {0.05, 0.95})),
      longest(settings.number("longest", 20, {1, 600})) {}

Detector::Detector(const SequencePlan& plan, const Record& learnt, const Judge& judge)
    : knows_classes(!learnt.entries().empty()), verdict(plan.verdict) {
  if (!knows_classes) {
    pace = {.longest = plan.longest, .usual = {1}};
    features = stir(pace);
    scorer = [](std::vector<float> rows) { return rows; };
    decoder = bursts(pace);
    least_liveliness = {still_liveliness};
    return;
  }
  if (learnt.text("kind") != plan.kind)
    fail("`kind` is `{}`; expected the recipe's, `{}`", learnt.text("kind"), plan.kind);
  const std::size_t classes = judge.classes.size();
  pace = stored_pace(learnt, classes);
  features = plan.features(*judge.layout, pace);
  scorer = plan.learner.load(learnt, features.size, classes);
  decoder = plan.decoding.load(pace, learnt);
  least_liveliness = learnt.array<double>("least_liveliness", {classes}).values;
}

Record Detector::record_of(const SequencePlan& plan, const Pace& pace, std::vector<double> slight) {
  Record record;
  record.put("kind", plan.kind);
  record.put_number("action_seconds", pace.action);
  record.put_number("frame_seconds", pace.frame);
  record.put_number("heeds_times", pace.heeds_times ? 1 : 0);
  record.put_number("longest", pace.longest);
  record.put("durations", Array<double>{{pace.usual.size()}, pace.usual});
  for (double& least : slight) least *= plan.verdict.slightest;
  record.put("least_liveliness", Array<double>{{slight.size()}, slight});
  return record;
}

}  // namespace skelkern::sequence
