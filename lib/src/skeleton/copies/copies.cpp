#include "skeleton/copies/copies.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/places.hpp"
#include "base/text.hpp"
#include "skeleton/copies/disjoint_sets.hpp"

namespace skelkern {
namespace {

// One with a subject if there is any, and whatever the order of the clips.
std::size_t leader_of(const std::vector<std::size_t>& set, std::span<const ClipInfo> infos) {
  return *std::ranges::min_element(set, [&](std::size_t x, std::size_t y) {
    const ClipInfo& a = infos[x];
    const ClipInfo& b = infos[y];
    if (a.subject == b.subject) return natural_less(a.name, b.name);
    return b.subject.empty() || (!a.subject.empty() && natural_less(a.subject, b.subject));
  });
}

}  // namespace

Copies Copies::among(std::span<const std::size_t> clips) const {
  if (sets.empty()) return {};
  std::vector<std::size_t> sorted(clips.begin(), clips.end());
  std::ranges::sort(sorted);
  Copies left;
  for (auto set : sets) {
    std::erase_if(set, [&](std::size_t clip) { return !std::ranges::binary_search(sorted, clip); });
    if (set.size() > 1) left.sets.push_back(std::move(set));
  }
  return left;
}

std::vector<ClipInfo> Copies::grouped(std::span<const ClipInfo> infos) const {
  std::vector<ClipInfo> result(infos.begin(), infos.end());
  std::vector<std::string> names;
  for (const auto& set : sets) {
    for (const std::size_t clip : set) names.push_back(recording_or_name(infos[clip]));
  }
  names = distinct(std::move(names));
  const auto place_of = [&](const ClipInfo& clip) -> std::size_t {
    return std::ranges::lower_bound(names, recording_or_name(clip), natural_less) - names.begin();
  };
  DisjointSets recordings(names.size());
  for (const auto& set : sets) {
    const ClipInfo& leader = infos[leader_of(set, infos)];
    for (const std::size_t clip : set) {
      if (infos[clip].subject.empty() || infos[clip].subject == leader.subject) {
        recordings.join(place_of(infos[clip]), place_of(leader));
      } else {
        result[clip].recording = recording_or_name(leader);
      }
      result[clip].subject = leader.subject;
    }
  }
  for (ClipInfo& clip : result) {
    const std::size_t place = place_of(clip);
    if (place == names.size() || names[place] != recording_or_name(clip)) continue;
    clip.recording = names[recordings.find(place)];
  }
  return result;
}

std::string Copies::warning(std::span<const ClipInfo> infos) const {
  std::vector<std::string> lists;
  for (const auto& set : sets) {
    const auto with_the_first = [&](std::size_t clip) {
      const ClipInfo& first = infos[set.front()];
      return recording_or_name(infos[clip]) == recording_or_name(first) ||
             (!first.subject.empty() && infos[clip].subject == first.subject);
    };
    if (std::ranges::all_of(set, with_the_first)) continue;
    auto names = each_of(set, [&](std::size_t clip) { return infos[clip].name; });
    lists.push_back(first_few(distinct(std::move(names)), 4, ", "));
  }
  if (lists.empty()) return {};
  lists = distinct(std::move(lists));
  return fmt::format(
      "{} more than once, as copies or as clips that share frames, which stay on one side of every "
      "split: {}",
      lists.size() == 1 ? "a performance is here"
                        : fmt::format("{} performances are here", lists.size()),
      first_few(lists, 10, "; "));
}

}  // namespace skelkern
