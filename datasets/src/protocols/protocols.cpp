#include "skelkern/protocols.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "protocols/kinds.hpp"
#include "recogniser/splits/fair_splits.hpp"
#include "skeleton/copies/copies.hpp"

namespace skelkern {
namespace {

/// What a protocol keeps together on one side of a split.
enum class Keeps { groups, what_names_say };

struct ProtocolKind {
  std::string_view name{};
  Protocol (*make)(const Cohort&) = nullptr;
  Keeps keeps = Keeps::groups;
};

constexpr std::array protocol_kinds = {
    ProtocolKind{"ten-splits", ten_splits_protocol},
    ProtocolKind{"odd-even", odd_even_protocol},
    ProtocolKind{"loso", loso_protocol},
    ProtocolKind{"all-halves", all_halves_protocol},
    ProtocolKind{"action-sets", action_sets_protocol},
    ProtocolKind{"k-fold", k_fold_protocol},
    ProtocolKind{"given", given_protocol, Keeps::what_names_say},
    ProtocolKind{"xsub", xsub_protocol, Keeps::what_names_say},
    ProtocolKind{"xview", xview_protocol, Keeps::what_names_say},
    ProtocolKind{"xset", xset_protocol, Keeps::what_names_say},
    ProtocolKind{"one-shot", one_shot_protocol, Keeps::what_names_say},
};

std::string_view usual_protocol(const Cohort& cohort) {
  constexpr std::size_t most_for_loso = 10;
  if (has_published_splits(cohort)) return "ten-splits";
  if (has_ntu_names(cohort)) return "xsub";
  if (comes_split(cohort)) return "given";
  return cohort.by_subject() && cohort.groups().size() <= most_for_loso ? "loso" : "k-fold";
}

ProtocolKind choose_protocol(const Cohort& cohort, const RunOptions& run) {
  const ProtocolOptions& options = cohort.options();
  if (!options.train_subjects.empty()) {
    if (!options.name.empty()) fail<UsageError>("give ‹protocol› or ‹train_subjects›, not both");
    return {"train-subjects", train_subjects_protocol};
  }
  std::string_view name = options.name.empty() ? usual_protocol(cohort) : options.name;
  // NTU as arrays has lost the names that these protocols read, and is split already.
  if ((name == "xsub" || name == "xview" || name == "xset") && !has_ntu_names(cohort) &&
      comes_split(cohort)) {
    run.warn(fmt::format("using the split that the data comes with; check that it is {}", name));
    name = "given";
  }
  const auto* kind = std::ranges::find(protocol_kinds, name, &ProtocolKind::name);
  if (kind == protocol_kinds.end()) {
    fail<UsageError>("‹protocol›: expected one of {}, not '{}'", joined(protocol_names()), name);
  }
  return *kind;
}

void check_groups(const Cohort& cohort, std::span<const ClipInfo> clips, const RunOptions& run) {
  if (cohort.groups().size() < 2) {
    fail("every clip is of {0} '{1}', so there is no other {0} to test on. {2}", cohort.unit(),
         cohort.groups().front().name, lone_class_advice(clips));
  }
  if (cohort.by_subject()) return;
  const bool some = std::ranges::any_of(cohort.groups(), &ClipGroup::is_subject);
  run.warn(
      fmt::format("{} no subject id, so they are grouped by recording. If one person is in "
                  "several, expect less accuracy on new people; ‹pattern› or ‹labels› gives ids",
                  some ? "some clips have" : "the clips have"));
}

// Halves of many groups are named by their size alone.
void number_namesakes(std::vector<Split>& splits) {
  std::set<std::string> names;
  for (const Split& split : splits) names.insert(split.name);
  if (names.size() == splits.size()) return;
  for (std::size_t i = 0; i < splits.size(); ++i) splits[i].name += fmt::format(" ({})", i + 1);
}

void check_sides(const Protocol& protocol) {
  for (const Split& split : protocol.splits) {
    if (split.train.empty() || split.test.empty()) {
      fail(
          "{}: split '{}' leaves no clip to {} on. Choose another with ‹protocol› or "
          "‹train_subjects›",
          protocol.name, split.name, split.test.empty() ? "test" : "train");
    }
  }
}

void check_classes(std::span<const ClipInfo> clips, const Protocol& protocol,
                   const RunOptions& run) {
  std::vector<std::string> unlearnt;
  for (const Split& split : protocol.splits) {
    std::set<std::string_view> met;
    for (const std::size_t index : split.train) met.insert(clips[index].label);
    if (met.size() < 2) {
      fail("{}: split '{}' would train on the one class '{}'. {}", protocol.name, split.name,
           *met.begin(), lone_class_advice(clips));
    }
    for (const std::size_t index : split.test) {
      const std::string& label = clips[index].label;
      if (met.insert(label).second) unlearnt.push_back(label);
    }
  }
  if (unlearnt.empty()) return;
  run.warn("some splits test a class that they do not train on, and count it as wrong: " +
           joined(distinct(std::move(unlearnt))));
}

Protocol protocol_around(const Copies& copies, std::span<const ClipInfo> infos,
                         const ProtocolOptions& options, const RunOptions& run) {
  const std::vector<ClipInfo> clips = copies.grouped(infos);
  const Cohort cohort(clips, options, run);
  const ProtocolKind kind = choose_protocol(cohort, run);
  if (kind.keeps == Keeps::groups && cohort.groups().size() < 2 &&
      Cohort(infos, options, {}).groups().size() > 1) {
    fail(
        "no accuracy can be measured: each {}'s clips are copies of another's, so nothing new is "
        "left to test on",
        cohort.unit());
  }
  if (kind.keeps == Keeps::groups) check_groups(cohort, clips, run);
  Protocol protocol = kind.make(cohort);
  protocol.name = kind.name;
  number_namesakes(protocol.splits);
  check_sides(protocol);
  protocol.splits = fair_splits(std::move(protocol.splits), infos, copies, options.numeric, run);
  if (!options.numeric) check_classes(clips, protocol, run);
  return protocol;
}

}  // namespace

Protocol make_protocol(const ClipSource& clips, const ProtocolOptions& options,
                       const RunOptions& run) {
  std::vector<std::size_t> labelled;
  for (std::size_t index = 0; index < clips.size(); ++index) {
    if (!clips.infos()[index].label.empty()) labelled.push_back(index);
  }
  const Copies copies = find_copies(clips, labelled, run);
  if (const auto warning = copies.warning(clips.infos()); !warning.empty()) run.warn(warning);
  Protocol protocol = protocol_around(copies, clips.infos(), options, run);
  protocol.copies = copies.sets;
  return protocol;
}

Protocol make_protocol(std::span<const ClipInfo> clips, const ProtocolOptions& options,
                       const RunOptions& run) {
  return protocol_around({}, clips, options, run);
}

std::vector<std::string> protocol_names() {
  std::vector<std::string> names;
  for (const ProtocolKind& kind : protocol_kinds) names.emplace_back(kind.name);
  return names;
}

}  // namespace skelkern
