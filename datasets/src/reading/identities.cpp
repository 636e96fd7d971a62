#include "reading/identities.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "text/words.hpp"

namespace skelkern {
namespace {

using FolderNames = std::set<std::string_view>;

bool all_named(const FolderNames& folders, std::string_view stems, bool numbered) {
  const auto allowed = split(stems, ' ');
  return std::all_of(folders.begin(), folders.end(), [&](std::string_view folder) {
    const auto letters = letters_of(folder);
    const auto stem = letters.substr(0, letters.find_last_not_of("0123456789") + 1);
    return (!numbered || stem != letters) &&
           std::find(allowed.begin(), allowed.end(), stem) != allowed.end();
  });
}

// The folders above a clip, the nearest first.
std::vector<std::string_view> folders_above(const Piece& piece) {
  auto folders = split(piece.origin, '/');
  folders.pop_back();
  std::reverse(folders.begin(), folders.end());
  return folders;
}

struct FolderRoles {
  std::vector<std::size_t> labels{};
  std::optional<std::size_t> subject{};
};

FolderRoles folder_roles(const std::vector<FolderNames>& levels) {
  FolderRoles roles;
  std::optional<std::size_t> constant;
  for (std::size_t level = 0; level < levels.size(); ++level) {
    const auto& names = levels[level];
    if (all_named(names,
                  "s p u sub subj subject person user participant actor signer performer patient",
                  true)) {
      roles.subject = roles.subject.value_or(level);
    } else if (all_named(names,
                         "train training test testing val valid validation dev data dataset clips "
                         "csv npy json "
                         "session take trial rep day",
                         false)) {
      continue;
    } else if (names.size() > 1) {
      roles.labels.push_back(level);
    } else if (!constant) {
      constant = level;
    }
  }
  if (roles.labels.empty() && constant) roles.labels = {*constant};
  return roles;
}

std::string_view without_leading_zeros(std::string_view subject) {
  if (subject.find_first_not_of("0123456789") != std::string_view::npos) return subject;
  while (subject.size() > 1 && subject[0] == '0') subject.remove_prefix(1);
  return subject;
}

void sort_by_name(std::vector<Piece>& pieces) {
  const auto before = [](const Piece& a, const Piece& b) {
    return natural_less(a.clip().name, b.clip().name);
  };
  if (!std::is_sorted(pieces.begin(), pieces.end(), before)) {
    std::stable_sort(pieces.begin(), pieces.end(), before);
  }
}

auto first_namesake(std::vector<Piece>& pieces) {
  return std::adjacent_find(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) {
    return a.clip().name == b.clip().name;
  });
}

}  // namespace

void label_from_folders(Harvest& harvest, const std::string& shown) {
  const auto none_has = [&](std::string ClipInfo::*field) {
    return std::all_of(harvest.pieces.begin(), harvest.pieces.end(), [&](const Piece& piece) {
      return (piece.clip().*field).empty() && (field != &ClipInfo::label || piece.spans.empty());
    });
  };
  const bool need_labels = none_has(&ClipInfo::label);
  const bool need_subjects = none_has(&ClipInfo::subject);
  if (!need_labels && !need_subjects) return;
  std::vector<FolderNames> levels;
  for (const auto& piece : harvest.pieces) {
    const auto folders = folders_above(piece);
    levels.resize(std::max(levels.size(), folders.size()));
    for (std::size_t level = 0; level < folders.size(); ++level)
      levels[level].insert(folders[level]);
  }
  const auto roles = folder_roles(levels);
  if (need_labels && roles.labels.size() > 1) {
    fail(
        "{}: the label could be the folder {} or the folder {}; say which with --pattern, such as "
        "'{{label}}/{{subject}}/*' or '{{subject}}/{{label}}/*'",
        shown, *levels[roles.labels[1]].begin(), *levels[roles.labels[0]].begin());
  }
  const auto assign = [&](std::string ClipInfo::*field, std::size_t level, const char* topic) {
    for (auto& piece : harvest.pieces) {
      const auto folders = folders_above(piece);
      if (level < folders.size()) piece.clip().*field = folders[level];
    }
    harvest.note({topic, fmt::format("from folders such as {}", *levels[level].begin())});
  };
  if (need_labels && !roles.labels.empty()) assign(&ClipInfo::label, roles.labels[0], "labels");
  if (need_subjects && roles.subject) assign(&ClipInfo::subject, *roles.subject, "subjects");
}

void settle_names(Harvest& harvest, bool is_benchmark) {
  auto& pieces = harvest.pieces;
  sort_by_name(pieces);
  const auto twin = first_namesake(pieces);
  if (twin == pieces.end()) return;
  if (is_benchmark && twin->origin != (twin + 1)->origin) {
    fail("{} and {} are both the clip {}; name a folder that holds one copy", twin->origin,
         (twin + 1)->origin, twin->clip().name);
  }
  const bool one_file = std::all_of(pieces.begin(), pieces.end(), [&](const Piece& piece) {
    return piece.origin == twin->origin;
  });
  std::map<std::string, int> uses;
  for (auto& piece : pieces) {
    Clip& clip = piece.clip();
    if (!one_file && !is_benchmark && !clip.name.starts_with(piece.origin)) {
      if (clip.recording == recording_in_name(clip.name) && !clip.recording.empty()) {
        clip.recording = piece.origin + '/' + clip.recording;
      }
      clip.name = piece.origin + '/' + clip.name;
    }
    if (const int use = ++uses[clip.name]; use > 1) clip.name += fmt::format("~{}", use);
  }
  sort_by_name(pieces);
}

void settle_recordings(Harvest& harvest) {
  const auto& first = harvest.pieces.front();
  const std::string recording = first.clip().recording;
  bool several_takes = false;
  for (const auto& piece : harvest.pieces) {
    if (recording.empty() || piece.clip().recording != recording) return;
    several_takes = several_takes || piece.take.empty() || piece.take != first.take;
  }
  if (!several_takes || harvest.pieces.size() == 1) return;
  for (auto& piece : harvest.pieces) {
    piece.clip().recording = piece.take.empty() ? piece.clip().name : piece.take;
  }
  harvest.note({"recordings", "only one, so each labelled run in it counts as a recording"});
}

void check_spellings(Harvest& harvest) {
  for (const auto field : {&ClipInfo::label, &ClipInfo::subject}) {
    std::set<std::string_view> texts;
    for (const auto& piece : harvest.pieces) texts.insert(piece.clip().*field);
    std::map<std::string, std::string_view> spellings;
    for (const auto text : texts) {
      const auto [known, added] = spellings.emplace(lower_case(trimmed(text)), text);
      if (added) continue;
      harvest.warnings.push_back(
          fmt::format("the {} {} and {} differ only in letter case or blanks, and are kept apart",
                      field == &ClipInfo::label ? "labels" : "subjects", excerpt(known->second),
                      excerpt(text)));
    }
  }
}

std::vector<std::size_t> places_of_subjects(std::span<const ClipInfo> infos,
                                            const std::vector<std::string>& subjects,
                                            const std::string& shown) {
  std::map<std::string_view, bool> found;
  for (const auto& subject : subjects) found[without_leading_zeros(trimmed(subject))] = false;
  std::vector<std::size_t> places;
  std::vector<std::string> present;
  for (std::size_t place = 0; place < infos.size(); ++place) {
    if (!infos[place].subject.empty()) present.push_back(infos[place].subject);
    const auto wanted = found.find(without_leading_zeros(infos[place].subject));
    if (wanted == found.end()) continue;
    wanted->second = true;
    places.push_back(place);
  }
  if (present.empty()) {
    fail(
        "{}: --subjects was given, but the clips have no subjects; --pattern or --labels can "
        "supply them",
        shown);
  }
  for (const auto& [subject, seen] : found) {
    if (seen) continue;
    fail("{}: --subjects names {}, who has no clip; the subjects are {}", shown, excerpt(subject),
         joined(distinct(present)));
  }
  return places;
}

}  // namespace skelkern
