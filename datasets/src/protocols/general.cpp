#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "protocols/kinds.hpp"

namespace skelkern {
namespace {

using Selection = Cohort::Selection;

// `train/00017`, `walk/TEST/3.csv` and `Set_TRAIN.ts#4` all say which side they are on.
bool names_side(std::string_view name, std::string_view side) {
  std::string word;
  for (const unsigned char c : std::string(name) + '/') {
    if (std::isalpha(c) != 0) {
      word += static_cast<char>(std::tolower(c));
    } else if (std::exchange(word, "") == side) {
      return true;
    }
  }
  return false;
}

bool all_digits(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::size_t find_subject(const Cohort& cohort, const std::string& name) {
  const auto& groups = cohort.groups();
  auto found = std::ranges::find(groups, name, &ClipGroup::name);
  if (found == groups.end())
    found = std::ranges::find(groups, folded(name),
                              [](const ClipGroup& group) { return folded(group.name); });
  if (found == groups.end() && all_digits(name) && sole_number(name)) {
    found = std::ranges::find(groups, sole_number(name),
                              [](const ClipGroup& group) { return sole_number(group.name); });
  }
  if (found != groups.end()) return found - groups.begin();
  std::vector<std::string> names;
  for (const ClipGroup& group : groups) names.push_back(group.name);
  fail("‹train_subjects›: there is no subject '{}'. The subjects are {}", name, joined(names));
}

}  // namespace

Protocol seeded_halves(const Cohort& cohort) {
  constexpr std::size_t wanted = 10;
  constexpr std::uint64_t rounds = 1000;  // few groups have fewer than ten different halves
  Protocol protocol;
  std::set<Selection> seen;
  for (std::uint64_t round = 0; round < rounds && seen.size() < wanted; ++round) {
    const Selection half = cohort.deal(2, round).front();
    if (!seen.insert(half).second) continue;
    protocol.splits.push_back(cohort.training_on(half));
  }
  protocol.description =
      fmt::format("{} different random halves of the {}s train, and the other half tests (seed {})",
                  seen.size(), cohort.unit(), cohort.options().seed);
  return protocol;
}

Protocol odd_even_protocol(const Cohort& cohort) {
  const auto& groups = cohort.groups();
  const bool numbered = cohort.by_subject() && std::ranges::all_of(groups, [](const auto& group) {
                          return sole_number(group.name).has_value();
                        });
  Selection odd;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const std::size_t number = numbered ? *sole_number(groups[group].name) : group + 1;
    if (number % 2 == 1) odd.push_back(group);
  }
  return {.description = numbered ? "odd-numbered subjects train, and even-numbered ones test"
                                  : fmt::format("in order of name, the 1st, 3rd, 5th ... {} trains "
                                                "and the others test",
                                                cohort.unit()),
          .splits = {cohort.training_on(odd)}};
}

Protocol loso_protocol(const Cohort& cohort) {
  Protocol protocol{.description = fmt::format("each of the {} {}s is tested in turn, and the "
                                               "others train",
                                               cohort.groups().size(), cohort.unit())};
  for (std::size_t group = 0; group < cohort.groups().size(); ++group) {
    protocol.splits.push_back(cohort.holding_out({group}, "test " + cohort.groups()[group].name));
  }
  return protocol;
}

Protocol all_halves_protocol(const Cohort& cohort) {
  constexpr std::size_t most_groups = 12;  // 924 splits
  const std::size_t count = cohort.groups().size();
  if (count > most_groups) {
    fail(
        "all-halves takes at most {} {}s, and there are {}. ‹protocol=ten-splits› draws ten halves",
        most_groups, cohort.unit(), count);
  }
  std::vector<char> trains(count);
  std::fill_n(trains.begin(), (count + 1) / 2, 1);
  Protocol protocol;
  do {
    Selection half;
    for (std::size_t group = 0; group < count; ++group) {
      if (trains[group] != 0) half.push_back(group);
    }
    protocol.splits.push_back(cohort.training_on(half));
  } while (std::prev_permutation(trains.begin(), trains.end()));
  protocol.description =
      fmt::format("all {} ways to train on {} of the {} {}s and test on the rest",
                  protocol.splits.size(), (count + 1) / 2, count, cohort.unit());
  return protocol;
}

Protocol k_fold_protocol(const Cohort& cohort) {
  if (cohort.options().folds < 2) {
    fail<UsageError>("‹folds›: expected 2 or more, not {}", cohort.options().folds);
  }
  const std::size_t folds = std::min<std::size_t>(cohort.options().folds, cohort.groups().size());
  Protocol protocol{.description = fmt::format(
                        "the {} {}s are dealt into {} folds (seed {}), and each is tested in turn",
                        cohort.groups().size(), cohort.unit(), folds, cohort.options().seed)};
  for (const Selection& fold : cohort.deal(folds)) {
    const std::string name = fmt::format("fold {}", protocol.splits.size() + 1);
    protocol.splits.push_back(cohort.holding_out(fold, name));
  }
  return protocol;
}

Protocol train_subjects_protocol(const Cohort& cohort) {
  if (!cohort.by_subject()) {
    fail(
        "‹train_subjects› needs a subject id for every clip. A subject column, ‹labels› or "
        "‹pattern='{{label}}/{{subject}}_*.csv'› gives them");
  }
  std::set<std::size_t> chosen;
  for (const auto& name : cohort.options().train_subjects)
    chosen.insert(find_subject(cohort, name));
  return {.description = "trains on subjects " + joined(cohort.options().train_subjects) +
                         ", and tests on the others",
          .splits = {cohort.training_on({chosen.begin(), chosen.end()})}};
}

bool comes_split(const Cohort& cohort) {
  std::size_t training = 0;
  for (const std::size_t index : cohort.labelled()) {
    const bool trains = names_side(cohort.clip(index).name, "train");
    if (trains == names_side(cohort.clip(index).name, "test")) return false;
    training += trains ? 1 : 0;
  }
  return training > 0 && training < cohort.labelled().size();
}

Protocol given_protocol(const Cohort& cohort) {
  if (!comes_split(cohort)) {
    fail(
        "‹protocol=given› expects 'train' or 'test' in every clip's name, as when the data is in "
        "two folders of those names");
  }
  const auto trains = [](const ClipInfo& clip) { return names_side(clip.name, "train"); };
  return {.description = "the split that the data comes with: clips named 'train' and 'test'",
          .splits = {cohort.split_by("given", trains)}};
}

}  // namespace skelkern
