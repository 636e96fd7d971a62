#include "formats/estimators/yolo_pictures.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

// What follows `names:`, with an item on each line.
std::string yolo_class_list(const InputFile& file) {
  std::string list;
  bool within = false;
  for (Lines lines(file); lines.next();) {
    auto line = lines.line().substr(0, lines.line().find(" #"));
    if (line.starts_with('#')) continue;
    if (line.find_first_not_of(" -") == 0) {
      within = line.starts_with("names:");
      line.remove_prefix(within ? 6 : 0);
    }
    if (within) list.append(line).push_back('\n');
  }
  if (trimmed(list).find_first_of("[{") != 0) return list;
  char quote = 0;
  for (std::size_t at = 1; at < list.size(); ++at) {
    const bool starts_word = std::string_view(" \n[{").find(list[at - 1]) != std::string_view::npos;
    if (quote == 0 && list[at] == ',') list[at] = '\n';
    if (list[at] == quote) {
      quote = 0;
    } else if (quote == 0 && starts_word && (list[at] == '\'' || list[at] == '"')) {
      quote = list[at];
    }
  }
  return list;
}

// `names: [a, b]` or `names: {0: a, 1: b}`, or below `names:` lines of `- a` or `0: a`. None if
// they are numbered in any other order.
std::vector<std::string> yolo_class_names(const InputFile& file) {
  const std::string list = yolo_class_list(file);
  std::vector<std::string> names;
  for (auto item : split(list, '\n')) {
    constexpr std::string_view marks = " \t\r-[]{}'\"";
    const auto stripped = [&](std::string_view text) {
      text.remove_prefix(std::min(text.size(), text.find_first_not_of(marks)));
      return text.substr(0, text.find_last_not_of(marks) + 1);
    };
    if (const auto colon = item.find(": "); colon != std::string_view::npos) {
      if (stripped(item.substr(0, colon)) != std::to_string(names.size())) return {};
      item.remove_prefix(colon + 1);
    }
    if (!stripped(item).empty()) names.push_back(composed(stripped(item)));
  }
  return names;
}

// `train/labels/1.txt` or `labels/train/1.txt`.
bool is_in_part_of_set(std::string_view name) {
  return is_one_of(base_name(above_labels(name)), "train val valid test");
}

bool has_several_class_numbers(Reading& reading) {
  std::set<std::string> numbers;
  const auto is_picture = [](std::string_view name) {
    return is_roboflow_name(name) && extension_of(name) == "txt";
  };
  reading.side_files(is_picture, [&](const InputFile& file) {
    for (auto line : split(file.bytes, '\n')) {
      if (!trimmed(line).empty() && numbers.size() < 2) numbers.emplace(take_word(line));
    }
  });
  return numbers.size() > 1;
}

}  // namespace

YoloPictures::YoloPictures(Reading& reading) {
  const auto may_be_picture = [](std::string_view name) {
    return is_roboflow_name(name) || is_in_part_of_set(name);
  };
  if (std::ranges::none_of(reading.names(), may_be_picture)) return;
  const auto is_yaml = [](std::string_view name) {
    return is_one_of(extension_of(name), "yaml yml");
  };
  reading.side_files(is_yaml, [&](const InputFile& file) {
    if (file.bytes.find("kpt_shape") == std::string_view::npos ||
        file.bytes.find("names:") == std::string_view::npos)
      return;
    auto names = yolo_class_names(file);
    if (!roots_.empty() && names != classes_)
      fail("{}: it names other classes than another such file; read one set at a time",
           file.shown());
    roots_.emplace(folder_of(file.name));
    classes_ = std::move(names);
  });
  has_classes_ = roots_.empty() ? has_several_class_numbers(reading) : classes_.size() != 1;
}

std::optional<std::string> YoloPictures::source_of(std::string_view name) const {
  if (!is_roboflow_name(name)) {
    const std::string root(folder_of(folder_of(folder_of(name))));
    if (!roots_.contains(root) || !is_in_part_of_set(name)) return std::nullopt;
    return std::string(without_extension(name));
  }
  auto source = base_name(name).substr(0, base_name(name).find(".rf."));
  // Roboflow calls a film's frames `walk_mp4-12_jpg`.
  for (const std::string_view film : {"_mp4-", "_MP4-", "_mov-", "_MOV-", "_avi-"})
    source = source.substr(0, source.find(film));
  // One film may lie in several parts of a set, but any other folder may be a class.
  const auto folder = is_in_part_of_set(name) ? "" : above_labels(name);
  return fmt::format("{}{}{}", folder, folder.empty() ? "" : "/", source);
}

std::string YoloPictures::label_of(double number) const {
  if (!has_classes_) return {};
  const bool is_named = number >= 0 && number < static_cast<double>(classes_.size());
  return is_named ? classes_[static_cast<std::size_t>(number)] : fmt::format("{}", number);
}

}  // namespace skelkern
