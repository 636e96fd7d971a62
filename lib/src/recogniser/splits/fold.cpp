#include "recogniser/splits/fold.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <tuple>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "learn/selection/folds.hpp"
#include "skelkern/natural_order.hpp"

namespace skelkern {
namespace {

template <class Key>
Numbering numbered_by(const Key& key, std::span<const ClipInfo> infos, const Places& clips) {
  return numbered(each_of(clips, [&](std::size_t clip) { return std::invoke(key, infos[clip]); }));
}

// By the widest unit that can be held out. A clip that lacks it goes by the next.
std::string assign_groups(std::span<const ClipInfo> infos, const std::vector<std::size_t>& clips,
                          const Copies& copies, TrainingSet& set) {
  auto& groups = set.groups;
  const auto regrouped = copies.sets.empty() ? std::vector<ClipInfo>() : copies.grouped(infos);
  if (!regrouped.empty()) infos = regrouped;
  const auto by_recording = [](const ClipInfo& clip) {
    return clip.recording.empty() ? "clip " + clip.name : "recording " + clip.recording;
  };
  const auto by_subject = [&](const ClipInfo& clip) {
    return clip.subject.empty() ? by_recording(clip) : "subject " + clip.subject;
  };
  const auto divides = [&](const auto& key, std::string_view unit) {
    const Numbering keys = numbered_by(key, infos, clips);
    groups = keys.numbers;
    return can_be_held_out(set) &&
           keys.names.back().starts_with(unit);  // the widest unit sorts last
  };
  if (divides(by_subject, "subject")) return "subject";
  if (divides(by_recording, "recording")) return "recording";
  std::map<std::size_t, std::size_t> original_of;
  for (const auto& set : copies.sets) {
    for (const auto clip : set) original_of[clip] = set.front();
  }
  std::map<std::size_t, int> numbers;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const auto original = original_of.try_emplace(clips[i], clips[i]).first->second;
    groups[i] = numbers.try_emplace(original, static_cast<int>(numbers.size())).first->second;
  }
  // With one performance of each class, its copies are all that scores can be calibrated on.
  if (!can_be_held_out(set)) std::iota(groups.begin(), groups.end(), 0);
  return "clip";
}

}  // namespace

void require_label(const ClipInfo& clip) {
  if (!clip.label.empty()) return;
  fail("{}: the clip has no label; labels come from folders, a column, ‹pattern› or ‹labels›",
       clip.name);
}

void check_split(const Split& split, std::span<const ClipInfo> infos) {
  if (split.train.empty()) fail("split {}: there are no clips to train on", split.name);
  if (split.test.empty()) fail("split {}: there are no clips to test on", split.name);
  for (const auto* side : {&split.train, &split.test}) {
    for (const auto clip : *side) {
      if (clip >= infos.size())
        fail("split {} names clip {}, but there are {}", split.name, clip, infos.size());
      require_label(infos[clip]);
    }
  }
  auto training = split.train;
  std::sort(training.begin(), training.end());
  for (const auto clip : split.test) {
    if (std::binary_search(training.begin(), training.end(), clip)) {
      fail("split {}: {} is on both sides", split.name, infos[clip].name);
    }
  }
}

std::vector<std::size_t> clips_used(std::span<const Split> splits, std::size_t clips) {
  std::vector<bool> used(clips);
  for (const auto& split : splits) {
    for (const auto* side : {&split.train, &split.test}) {
      for (const auto clip : *side) used.at(clip) = true;
    }
  }
  auto places = first_places(clips);
  std::erase_if(places, [&](std::size_t clip) { return !used[clip]; });
  return places;
}

Fold make_fold(const Split& split, std::span<const ClipInfo> infos,
               const std::vector<std::size_t>& used, const Copies& copies,
               const std::vector<double>& values) {
  const auto row_of = [&](std::size_t clip) -> std::size_t {
    require_label(infos[clip]);
    return std::lower_bound(used.begin(), used.end(), clip) - used.begin();
  };
  auto clips = split.train;
  std::stable_sort(clips.begin(), clips.end(), [&](std::size_t a, std::size_t b) {
    const auto own = std::tie(infos[a].label, infos[a].subject);
    const auto other = std::tie(infos[b].label, infos[b].subject);
    return own != other ? own < other : natural_less(infos[a].name, infos[b].name);
  });

  Fold fold;
  for (const auto clip : clips) fold.training.rows.push_back(row_of(clip));
  for (const auto clip : split.test) fold.test_rows.push_back(row_of(clip));
  const std::string where = split.name.empty() ? "" : fmt::format("split {}: ", split.name);
  if (clips.empty()) fail("{}there are no clips to train on", where);
  if (values.empty()) {
    const Numbering labels = numbered_by(&ClipInfo::label, infos, clips);
    fold.classes = labels.names;
    fold.training.target = std::make_shared<const Classes>(labels.numbers, labels.names.size());
    if (fold.classes.size() == 1) {
      fail("{}the training clips have only one class, `{}`; at least two classes are needed", where,
           fold.classes[0]);
    }
  } else {
    const auto own = at_places(values, clips);
    if (std::ranges::min(own) == std::ranges::max(own))
      fail("{}every training clip has the number {}; at least two are needed", where, own[0]);
    fold.training.target = std::make_shared<const Numbers>(own);
  }
  const std::string unit = assign_groups(infos, clips, copies.among(clips), fold.training);
  fold.training.by_subject = unit == "subject";
  fold.grouping = {"tuning holds out", "one " + unit + " at a time"};
  return fold;
}

}  // namespace skelkern
