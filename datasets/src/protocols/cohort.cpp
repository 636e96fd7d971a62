#include "protocols/cohort.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "skeleton/copies/copies.hpp"

namespace skelkern {
namespace {

using SubjectsOfRecordings = std::map<std::string_view, std::set<std::string_view>>;

// A clip with no subject id takes that of another clip of its recording.
std::vector<ClipGroup> group_clips(std::span<const ClipInfo> clips,
                                   const std::vector<std::size_t>& labelled,
                                   const SubjectsOfRecordings& subjects) {
  std::map<std::pair<bool, std::string>, std::vector<std::size_t>> members;
  for (const std::size_t index : labelled) {
    const ClipInfo& clip = clips[index];
    std::string name = clip.subject;
    if (name.empty() && subjects.contains(clip.recording))
      name = *subjects.at(clip.recording).rbegin();
    const bool is_subject = !name.empty();
    if (!is_subject) name = recording_or_name(clip);
    members[{is_subject, name}].push_back(index);
  }
  std::vector<ClipGroup> groups;
  for (auto& [key, indices] : members)
    groups.push_back({key.second, std::move(indices), key.first});
  std::ranges::stable_sort(groups, natural_less, &ClipGroup::name);
  return groups;
}

}  // namespace

Cohort::Cohort(std::span<const ClipInfo> clips, const ProtocolOptions& options,
               const RunOptions& run)
    : clips_(clips), options_(options) {
  for (std::size_t index = 0; index < clips.size(); ++index) {
    if (clips[index].label.empty()) continue;
    labelled_.push_back(index);
    classes_.push_back(clips[index].label);
  }
  classes_ = distinct(std::move(classes_));
  if (classes_.empty()) {
    fail(
        "no clip has a label. Put the clips in a folder for each class, or give ‹labels=FILE› or "
        "‹pattern='{{label}}_*.csv'›");
  }
  if (classes_.size() == 1) {
    fail(
        "expected at least two classes, but every clip is labelled '{}'. ‹labels› or ‹pattern› "
        "sets the labels",
        classes_.front());
  }
  if (labelled_.size() < clips.size()) {
    run.warn(fmt::format("{} of {} clips have no label, and are left out",
                         clips.size() - labelled_.size(), clips.size()));
  }
  SubjectsOfRecordings subjects;
  std::vector<std::string_view> shared;
  for (const ClipInfo& clip : clips) {
    if (clip.recording.empty() || clip.subject.empty()) continue;
    subjects[clip.recording].insert(clip.subject);
    if (subjects[clip.recording].size() > 1) shared.push_back(clip.recording);
  }
  groups_ = group_clips(clips, labelled_, subjects);
  if (shared.empty()) return;
  run.warn(fmt::format(
      "recording '{}' holds several subjects; it is split by subject, as a recording of each",
      std::ranges::min(shared, natural_less)));
}

bool Cohort::by_subject() const { return std::ranges::all_of(groups_, &ClipGroup::is_subject); }

std::vector<Cohort::Selection> Cohort::deal(std::size_t folds, std::uint64_t round) const {
  std::vector<std::string_view> sole_class;
  for (const ClipGroup& group : groups_) {
    const std::string_view label = clips_[group.clips.front()].label;
    const auto same = [&](std::size_t index) { return clips_[index].label == label; };
    sole_class.push_back(std::ranges::all_of(group.clips, same) ? label : "");
  }
  Selection order = first_places(groups_.size());
  Random(options_.seed, round).shuffle(order);
  std::ranges::stable_sort(order, {}, [&](std::size_t group) { return sole_class[group]; });

  std::vector<Selection> dealt(folds);
  for (std::size_t i = 0; i < order.size(); ++i) dealt[i % folds].push_back(order[i]);
  for (Selection& fold : dealt) std::ranges::sort(fold);
  return dealt;
}

Split Cohort::holding_out(const Selection& chosen, std::string name) const {
  std::vector<bool> held(clips_.size());
  for (const std::size_t group : chosen) {
    for (const std::size_t index : groups_[group].clips) held[index] = true;
  }
  Split split{.name = std::move(name)};
  for (const std::size_t index : labelled_)
    (held[index] ? split.test : split.train).push_back(index);
  return split;
}

Split Cohort::training_on(const Selection& chosen) const {
  constexpr std::size_t most_named = 8;
  std::vector<std::string> names;
  for (const std::size_t group : chosen) names.push_back(groups_[group].name);
  const bool listed = by_subject() && names.size() <= most_named;
  Split split = holding_out(chosen, listed ? "train " + joined(names, ",")
                                           : fmt::format("train on {} {}s", names.size(), unit()));
  std::swap(split.train, split.test);
  return split;
}

Split Cohort::split_by(std::string name, const std::function<bool(const ClipInfo&)>& trains) const {
  Split split{.name = std::move(name)};
  for (const std::size_t index : labelled_) {
    (trains(clips_[index]) ? split.train : split.test).push_back(index);
  }
  return split;
}

std::optional<int> sole_number(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t start = name.find_first_of(digits);
  if (start == std::string_view::npos) return std::nullopt;
  int number = 0;
  const auto [end, error] = std::from_chars(name.data() + start, name.data() + name.size(), number);
  const bool another = name.find_first_of(digits, end - name.data()) != std::string_view::npos;
  if (error != std::errc() || another) return std::nullopt;
  return number;
}

}  // namespace skelkern
