#include "recogniser/splits/fair_splits.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "base/text.hpp"

namespace skelkern {
namespace {

// The test side gives way, so that a split's model stays that of its training clips.
void drop_tested_copies(Split& split, const Copies& copies, std::set<std::size_t>& dropped) {
  if (copies.sets.empty()) return;
  auto training = split.train;
  std::ranges::sort(training);
  const auto trains = [&](std::size_t clip) { return std::ranges::binary_search(training, clip); };
  std::set<std::size_t> known;
  for (const auto& set : copies.sets) {
    if (std::ranges::any_of(set, trains)) known.insert(set.begin(), set.end());
  }
  std::erase_if(split.test, [&](std::size_t clip) {
    if (known.contains(clip)) dropped.insert(clip);
    return known.contains(clip);
  });
}

bool tests_a_trained_class(const Split& split, std::span<const ClipInfo> infos) {
  std::set<std::string_view> trained;
  for (const std::size_t clip : split.train) trained.insert(infos[clip].label);
  return std::ranges::any_of(split.test,
                             [&](std::size_t clip) { return trained.contains(infos[clip].label); });
}

}  // namespace

std::vector<Split> fair_splits(std::vector<Split> splits, std::span<const ClipInfo> infos,
                               const Copies& copies, bool numeric, const RunOptions& run) {
  std::set<std::size_t> dropped;
  for (Split& split : splits) drop_tested_copies(split, copies, dropped);
  const auto names = each_of(dropped, [&](std::size_t clip) { return infos[clip].name; });
  if (std::ranges::all_of(splits, [](const Split& split) { return split.test.empty(); })) {
    fail(
        "no accuracy can be measured: every test clip is a copy of a training clip, or shares "
        "frames with one: {}",
        first_few(names));
  }
  if (!names.empty()) {
    run.warn(
        fmt::format("not tested where a training clip is a copy or shares frames ({} in all): {}",
                    names.size(), first_few(names)));
  }

  std::vector<Split> fair;
  std::vector<std::string> idle;
  for (Split& split : splits) {
    (numeric ? !split.test.empty() : tests_a_trained_class(split, infos))
        ? fair.push_back(std::move(split))
        : idle.push_back(split.name);
  }
  if (fair.empty()) {
    fail("no accuracy can be measured: no split tests a class that it trains on. {}",
         lone_class_advice(copies.grouped(infos)));
  }
  if (!idle.empty()) {
    run.warn(fmt::format("left out {} of {} splits, in which no tested class is trained on: {}",
                         idle.size(), splits.size(), first_few(idle)));
  }
  return fair;
}

std::string lone_class_advice(std::span<const ClipInfo> infos) {
  std::map<std::string_view, std::set<std::string_view>> recordings;
  for (const ClipInfo& clip : infos) {
    if (!clip.label.empty()) recordings[clip.label].insert(recording_or_name(clip));
  }
  std::vector<std::string> lone;
  for (const auto& [label, own] : recordings) {
    if (own.size() == 1) lone.emplace_back(label);
  }
  if (lone.empty())
    return "Each class needs clips on both sides of a split, and so from more than one subject; "
           "‹pattern› or ‹labels› gives subject ids";
  return fmt::format(
      "{}. If the rows of a table are separate photos, ‹stills› makes each a clip. Otherwise add "
      "more recordings of each class, or tell subjects apart with a subject column, ‹pattern› or "
      "‹labels›",
      lone.size() == recordings.size()
          ? "Each class is a single clip or recording"
          : "There is a single clip or recording of " + first_few(lone));
}

}  // namespace skelkern
