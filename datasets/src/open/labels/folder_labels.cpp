#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "codecs/text/words.hpp"
#include "open/labels/settling.hpp"

namespace skelkern {
namespace {

using FolderNames = std::set<std::string_view>;

bool all_named(const FolderNames& folders, std::string_view stems, bool numbered) {
  return std::ranges::all_of(folders, [&](std::string_view folder) {
    const auto letters = letters_of(folder);
    const auto stem = letters.substr(0, letters.find_last_not_of("0123456789") + 1);
    return (!numbered || stem != letters) && is_one_of(stem, stems);
  });
}

std::string_view path_of(const Piece& piece) {
  return piece.keyed_path.empty() ? piece.origin : piece.keyed_path;
}

// The folders above a clip, the nearest first.
std::vector<std::string_view> folders_above(const Piece& piece) {
  auto folders = split(path_of(piece), '/');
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
    } else if (all_named(
                   names,
                   "train training test testing val valid validation dev data dataset clips "
                   "csv npy json predict x xtrain xtest xval arr labels session take trial rep day",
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

// In `sit/old/2.csv` beside `sit/1.csv`, either folder could be the class.
void check_label_folders_apart(const Harvest& harvest, std::size_t level,
                               const std::string& shown) {
  const auto parent = [](std::string_view path) {
    return path.substr(0, path.find('/') == std::string_view::npos ? 0 : path.rfind('/'));
  };
  FolderNames folders;
  for (const auto& piece : harvest.pieces) {
    std::string_view folder = path_of(piece);
    for (std::size_t step = 0; step <= level; ++step) folder = parent(folder);
    if (!folder.empty()) folders.insert(folder);
  }
  for (const auto folder : folders) {
    for (auto outer = parent(folder); !outer.empty(); outer = parent(outer)) {
      if (!folders.contains(outer)) continue;
      fail(
          "{}: the label folder {} lies inside the label folder {}; say which is the label with "
          "‹pattern›: 'TOP/{{label}}/**' for those just below the folder TOP, or '{{label}}/*' for "
          "the innermost",
          shown, folder, outer);
    }
  }
}

// A column such as `pose_id` may pass for the label, and hide the classes that folders give.
void warn_of_lone_label(Harvest& harvest, const FolderNames& folders) {
  std::set<std::string_view> labels;
  for (const auto& piece : harvest.pieces) {
    if (!piece.clip().label.empty()) labels.insert(piece.clip().label);
    for (const auto& span : piece.spans) labels.insert(span.label);
  }
  labels.erase("");
  if (labels.size() != 1 || folders.size() < 2) return;
  harvest.warnings.push_back(fmt::format(
      "every clip has the label {}, though they lie in folders such as {} and {}; if those are the "
      "classes, leave out the label's column with ‹columns=skip=NAME›",
      excerpt(*labels.begin()), *folders.begin(), *folders.rbegin()));
}

}  // namespace

void label_from_folders(Harvest& harvest, const std::string& shown) {
  bool need_labels = true;
  bool need_subjects = true;
  std::vector<FolderNames> levels;
  for (const auto& piece : harvest.pieces) {
    need_subjects = need_subjects && piece.clip().subject.empty();
    need_labels = need_labels && piece.clip().label.empty();
    for (const auto& span : piece.spans) need_labels = need_labels && span.label.empty();
    const auto folders = folders_above(piece);
    levels.resize(std::max(levels.size(), folders.size()));
    for (std::size_t level = 0; level < folders.size(); ++level)
      levels[level].insert(folders[level]);
  }
  const auto roles = folder_roles(levels);
  if (need_labels && roles.labels.size() > 1) {
    fail(
        "{}: the label could be the folder {} or the folder {}; say which with ‹pattern›, such as "
        "'{{label}}/{{subject}}/*' or '{{subject}}/{{label}}/*'",
        shown, *levels[roles.labels[1]].begin(), *levels[roles.labels[0]].begin());
  }
  if (!roles.labels.empty()) {
    if (need_labels) check_label_folders_apart(harvest, roles.labels[0], shown);
    warn_of_lone_label(harvest, levels[roles.labels[0]]);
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

}  // namespace skelkern
