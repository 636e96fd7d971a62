#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "protocols/kinds.hpp"

namespace skelkern {
namespace {

/// The training subjects are those of Vemulapalli, Arrate and Chellappa, CVPR 2014.
struct PublishedSplits {
  std::string_view benchmark{};
  std::string_view title{};
  std::size_t clips = 0;
  std::size_t classes = 0;
  std::array<std::array<std::size_t, 5>, 10> training{};
};

// clang-format off
constexpr std::array<PublishedSplits, 3> published_splits = {{
    {"florence3d", "Florence3D", 215, 9,
     {{{3, 4, 5, 6, 10}, {1, 3, 5, 9, 10}, {1, 2, 4, 6, 9}, {2, 3, 6, 8, 10}, {3, 4, 6, 7, 9},
       {1, 2, 6, 8, 10}, {1, 2, 6, 7, 10}, {1, 3, 5, 6, 8}, {2, 3, 6, 9, 10}, {1, 2, 6, 9, 10}}}},
    {"utkinect", "UTKinect", 199, 10,
     {{{2, 5, 7, 8, 9}, {2, 3, 8, 9, 10}, {2, 3, 6, 7, 8}, {3, 5, 6, 8, 9}, {2, 4, 5, 6, 10},
       {3, 6, 7, 8, 9}, {1, 2, 4, 6, 7}, {2, 7, 8, 9, 10}, {1, 3, 6, 9, 10}, {1, 6, 8, 9, 10}}}},
    {"msr-action3d", "MSR-Action3D", 557, 20,
     {{{1, 2, 3, 5, 10}, {2, 3, 4, 5, 10}, {2, 3, 5, 6, 7}, {2, 3, 5, 6, 8}, {2, 3, 5, 6, 9},
       {2, 3, 5, 6, 10}, {2, 3, 5, 7, 8}, {2, 3, 5, 7, 9}, {2, 3, 5, 8, 10}, {2, 3, 5, 9, 10}}}},
}};
// clang-format on

constexpr std::array<std::array<int, 8>, 3> msr_action_sets = {
    {{2, 3, 5, 6, 10, 13, 18, 20}, {1, 4, 7, 8, 9, 11, 12, 14}, {6, 14, 15, 16, 17, 18, 19, 20}}};

bool has_subjects_one_to_ten(const Cohort& cohort) {
  int expected = 0;
  const auto in_turn = [&](const ClipGroup& group) {
    return sole_number(group.name) == ++expected;
  };
  return cohort.by_subject() && cohort.groups().size() == 10 &&
         std::all_of(cohort.groups().begin(), cohort.groups().end(), in_turn);
}

// A benchmark that was converted to another format has lost its name, but is known by its counts.
const PublishedSplits* find_published(const Cohort& cohort) {
  if (!has_subjects_one_to_ten(cohort)) return nullptr;
  for (const PublishedSplits& set : published_splits) {
    const bool same_counts =
        cohort.labelled().size() == set.clips && cohort.classes().size() == set.classes;
    const std::string& named = cohort.options().benchmark;
    if (named.empty() ? same_counts : named == set.benchmark) return &set;
  }
  return nullptr;
}

// From a name such as `a07_s01_e02`.
int msr_action_number(const ClipInfo& clip) {
  const std::size_t end = clip.name.rfind("_s", clip.name.rfind("_e"));
  if (end != std::string::npos && end >= 3 && clip.name[end - 3] == 'a') {
    if (const auto number = sole_number(clip.name.substr(end - 2, 2))) return *number;
  }
  fail(
      "action-sets is for MSR-Action3D: expected a clip name like a07_s01_e02, not '{}'. "
      "‹protocol=ten-splits› works on any data",
      clip.name);
}

}  // namespace

bool has_published_splits(const Cohort& cohort) { return find_published(cohort) != nullptr; }

Protocol ten_splits_protocol(const Cohort& cohort) {
  const PublishedSplits* set = find_published(cohort);
  if (set == nullptr) return seeded_halves(cohort);
  Protocol protocol{.description = fmt::format("five subjects train and five test, in the ten ways "
                                               "published for {}",
                                               set->title)};
  for (const auto& subjects : set->training) {
    Cohort::Selection groups;
    for (const std::size_t subject : subjects) groups.push_back(subject - 1);
    protocol.splits.push_back(cohort.training_on(groups));
  }
  return protocol;
}

Protocol action_sets_protocol(const Cohort& cohort) {
  const Protocol whole = ten_splits_protocol(cohort);
  Protocol protocol{.description =
                        "the action sets AS1, AS2 and AS3 of eight classes, each "
                        "trained alone: " +
                        whole.description};
  for (std::size_t set = 0; set < msr_action_sets.size(); ++set) {
    const auto outside = [&](std::size_t index) {
      const int action = msr_action_number(cohort.clip(index));
      return std::ranges::count(msr_action_sets[set], action) == 0;
    };
    for (Split split : whole.splits) {
      split.name = fmt::format("AS{} {}", set + 1, split.name);
      std::erase_if(split.train, outside);
      std::erase_if(split.test, outside);
      protocol.splits.push_back(std::move(split));
    }
  }
  return protocol;
}

}  // namespace skelkern
