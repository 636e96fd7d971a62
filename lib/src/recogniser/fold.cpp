#include "recogniser/fold.hpp"

#include <algorithm>
#include <tuple>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace skelkern {
namespace {

// Numbers each clip by its value of `field`, and returns the values.
std::vector<std::string> numbered(std::string ClipInfo::*field, std::span<const ClipInfo> infos,
                                  const std::vector<std::size_t>& clips,
                                  std::vector<int>& numbers) {
  std::vector<std::string> values;
  values.reserve(clips.size());
  for (const auto clip : clips) values.push_back(infos[clip].*field);
  values = distinct(std::move(values));
  numbers.clear();
  for (const auto clip : clips) {
    numbers.push_back(static_cast<int>(
        std::lower_bound(values.begin(), values.end(), infos[clip].*field, natural_less) -
        values.begin()));
  }
  return values;
}

std::string assign_groups(std::span<const ClipInfo> infos, const std::vector<std::size_t>& clips,
                          std::vector<int>& groups) {
  const auto divides = [&](std::string ClipInfo::*field) {
    const auto values = numbered(field, infos, clips, groups);
    return values.size() > 1 && !values.front().empty();
  };
  if (divides(&ClipInfo::subject)) return "subject";
  if (divides(&ClipInfo::recording)) return "recording";
  for (std::size_t i = 0; i < groups.size(); ++i) groups[i] = static_cast<int>(i);
  return "clip";
}

}  // namespace

std::vector<std::size_t> clips_used(std::span<const Split> splits, std::size_t clips) {
  std::vector<bool> used(clips);
  for (const auto& split : splits) {
    for (const auto* side : {&split.train, &split.test}) {
      for (const auto clip : *side) {
        if (clip >= clips)
          fail("split {} names clip {}, but there are {}", split.name, clip, clips);
        used[clip] = true;
      }
    }
  }
  std::vector<std::size_t> places;
  for (std::size_t clip = 0; clip < clips; ++clip) {
    if (used[clip]) places.push_back(clip);
  }
  return places;
}

Fold make_fold(const Split& split, std::span<const ClipInfo> infos,
               const std::vector<std::size_t>& used) {
  const auto row_of = [&](std::size_t clip) -> std::size_t {
    if (infos[clip].label.empty()) {
      fail("{}: the clip has no label; labels come from folders, a column, --pattern or --labels",
           infos[clip].name);
    }
    return std::lower_bound(used.begin(), used.end(), clip) - used.begin();
  };
  auto clips = split.train;
  std::stable_sort(clips.begin(), clips.end(), [&](std::size_t a, std::size_t b) {
    return std::tie(infos[a].label, infos[a].subject, infos[a].name) <
           std::tie(infos[b].label, infos[b].subject, infos[b].name);
  });

  Fold fold;
  for (const auto clip : clips) fold.training.rows.push_back(row_of(clip));
  for (const auto clip : split.test) fold.test_rows.push_back(row_of(clip));
  fold.classes = numbered(&ClipInfo::label, infos, clips, fold.training.labels);
  fold.training.classes = static_cast<int>(fold.classes.size());
  const std::string where = split.name.empty() ? "" : fmt::format("split {}: ", split.name);
  if (fold.classes.empty()) fail("{}there are no clips to train on", where);
  if (fold.classes.size() == 1) {
    fail("{}the training clips have only one class, `{}`; at least two classes are needed", where,
         fold.classes[0]);
  }
  fold.grouping = {"tuning holds out",
                   "one " + assign_groups(infos, clips, fold.training.groups) + " at a time"};
  return fold;
}

}  // namespace skelkern
