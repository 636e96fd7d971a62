#include "sequence/detector.hpp"
#include "base/fail.hpp"
#include "base/kind.hpp"

namespace skelkern::sequence {
namespace {

constexpr std::array decoder_kinds{Kind<DecodingByMode>{"viterbi", read_viterbi}};
constexpr std::array<std::string_view, modes.size()> mode_names{"offline", "live", "early"};

std::array<Decoding, modes.size()> read_decodings(const Settings& settings) {
  const auto whole = read_kind(settings.table("decoder"), decoder_kinds);
  return {whole(Mode::offline), whole(Mode::live), read_announcer(settings.table("early"))};
}

template <class T>
Array<T> as_list(const std::vector<T>& values) {
  return {{values.size()}, values};
}

Detector stored_detector(const SequencePlan& plan, const Record& learnt, const Record& own,
                         int model_classes, const LayoutPtr& layout) {
  const auto& classes = own.array<int>("classes", {Record::any}).values;
  if (classes.empty() || std::ranges::min(classes) < 0 ||
      std::ranges::max(classes) >= model_classes)
    fail("`classes` are not among the model's");
  const std::size_t count = classes.size();
  Pace pace = stored_pace(learnt, own, count);
  pace.tick =
      own.number("tick_seconds", std::max(pace.action / 100, 0.01), std::min(pace.action, 10.0));
  const TickShape shape(layout, static_cast<int>(own.number("people", 1, 2)));
  Detector detector{
      {shape, pace, Channels(Measurer::groups(shape), own.group("channels")), plan.behind}};
  detector.scorer = plan.learner.load(own.group("learner"), detector.features.size(),
                                      Lags().size() * phases * count);
  for (const char* name : {"actions", "openings"})
    detector.galleries.emplace_back(own.group(name), signature_size(shape), count);
  detector.lore = {own.array<float>("shares", {count}).values,
                   own.array<float>("order", {count + 1, count}).values};
  if (std::ranges::min(detector.lore.shares) <= 0) fail("`shares` are not all positive");
  detector.least_stray = own.array<double>("least_stray", {count}).values;
  detector.decodings = plan.decodings;
  for (std::size_t mode = 0; mode < modes.size(); ++mode) {
    for (const auto* knobs : {&plan.decodings[mode].knobs, &plan.verdict}) {
      for (const auto& [name, range, values] : *knobs)
        detector.dials[mode][name] =
            own.number(fmt::format("{}/{}", mode_names[mode], name), range.low, range.high);
    }
  }
  detector.classes = classes;
  detector.layer = static_cast<int>(own.number("layer", 0, model_classes));
  return detector;
}

}  // namespace

SequencePlan::SequencePlan(const Settings& settings)
    : behind(settings.number("behind", 1.8, {0.5, 10})),
      learner(read_row_learner(settings.table("learner"))),
      decodings(read_decodings(settings)),
      verdict(read_verdict(settings.table("verdict"))),
      caution(settings.number("caution", 1, {0, 100})),
      longest(settings.number("longest", 20, {1, 600})),
      people(settings.integer("people", 0, {0, 2})) {}

Record Detector::record() const {
  Record record;
  record.put("classes", as_list(classes));
  record.put_number("layer", layer);
  record.put_number("people", features.shape.people);
  record.put_number("action_seconds", features.pace.action);
  record.put_number("tick_seconds", features.pace.tick);
  record.put_number("longest", features.pace.longest);
  record.put("durations", as_list(features.pace.usual));
  record.put("shares", as_list(lore.shares));
  record.put("order", Array<float>{{classes.size() + 1, classes.size()}, lore.order});
  record.put("least_stray", as_list(least_stray));
  Record channels;
  features.channels.save(channels);
  record.put_group("channels", channels);
  record.put_group("actions", galleries[0].record());
  record.put_group("openings", galleries[1].record());
  for (std::size_t mode = 0; mode < modes.size(); ++mode) {
    for (const auto& [name, value] : dials[mode])
      record.put_number(fmt::format("{}/{}", mode_names[mode], name), value);
  }
  return record;
}

bool Detectors::are_in(const Record& learnt) {
  return !learnt.entries().empty() && learnt.text("kind") == kind;
}

Detectors::Detectors(const SequencePlan& plan, const Record& learnt,
                     std::vector<std::string> its_classes, const LayoutPtr& layout)
    : classes(std::move(its_classes)) {
  const auto known = static_cast<int>(classes.size());
  const auto count = static_cast<int>(learnt.number("detectors", 1, known));
  for (int i = 0; i < count; ++i)
    each.push_back(stored_detector(plan, learnt, learnt.group(std::to_string(i)), known, layout));
}

}  // namespace skelkern::sequence
