// UTKinect: a file for each recording, with rows of a frame number and 20 × (x y z) in metres,
// and one list that gives each action's first and last frame number.

#include <algorithm>
#include <array>
#include <map>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/formats.hpp"
#include "skelkern/known_layouts.hpp"

namespace skelkern {
namespace {

constexpr std::size_t utkinect_values = std::size_t{20} * 3;
constexpr double utkinect_rate = 30;
constexpr long largest_frame_number = 1'000'000'000;

struct ActionList {
  std::vector<LabelledSpan> spans{};
  std::vector<std::string> absent{};
  std::vector<std::string> warnings{};
};
using ActionLists = std::map<std::string, ActionList>;

void warn_of_swallowing(ActionList& list, const LabelledSpan& added, const std::string& where) {
  const auto swallows = [](const LabelledSpan& a, const LabelledSpan& b) {
    return a.start <= b.start && b.end <= a.end;
  };
  for (const auto& other : list.spans) {
    if (!swallows(added, other) && !swallows(other, added)) continue;
    const auto& outer = swallows(added, other) ? added : other;
    const auto& inner = swallows(added, other) ? other : added;
    list.warnings.push_back(fmt::format(
        "{}: the range of {} ({}-{}) swallows that of {} ({}-{}); ‹labels› takes a corrected list",
        where, outer.label, outer.start, outer.end, inner.label, inner.start, inner.end));
    return;
  }
}

std::string_view without_cell_marks(std::string_view text) {
  constexpr std::string_view marks = " \t,;\"";
  text.remove_prefix(std::min(text.find_first_not_of(marks), text.size()));
  return text.substr(0, text.find_last_not_of(marks) + 1);
}

void read_action(const Lines& lines, const std::string& recording, ActionList& list) {
  const auto colon = lines.line().rfind(':');
  const std::string label(without_cell_marks(lines.line().substr(0, colon)));
  std::array<double, 2> range{};
  lines.numbers_in(lines.line().substr(colon + 1), range, "the first and last frame");
  if (label.empty()) lines.fail("no action is named; expected a line like \"walk: 252 390\"");
  if (std::isnan(range[0]) && std::isnan(range[1])) return list.absent.push_back(label);
  const long start = lines.whole(range[0], 0, largest_frame_number, "the first frame");
  const LabelledSpan span{label, start,
                          lines.whole(range[1], start, largest_frame_number, "the last frame")};
  check_limit(lines.where(), list.spans.size(), 10'000, "actions in one recording");
  warn_of_swallowing(list, span, lines.where() + ": " + recording);
  list.spans.push_back(span);
}

ActionLists parse_action_lists(const InputFile& file) {
  ActionLists lists;
  std::string recording;
  for (Lines lines(file); lines.next();) {
    const auto line = without_cell_marks(lines.line());
    if (has_shape(line, "s##_e##")) {
      recording = lower_case(line);
      if (!lists.emplace(recording, ActionList{}).second)
        lines.fail("{} is listed twice", recording);
    } else if (recording.empty() || line.find(':') == std::string_view::npos) {
      lines.fail("{}; expected a recording such as \"s01_e01\", then lines like \"walk: 252 390\"",
                 excerpt(line));
    } else {
      read_action(lines, recording, lists[recording]);
    }
  }
  return lists;
}

// Of the rows that share a frame number, the first is kept.
Clip parse_joints(const InputFile& file) {
  std::map<long, std::array<float, utkinect_values>> poses;
  std::array<double, 1 + utkinect_values> row{};
  for (Lines lines(file); lines.next();) {
    lines.numbers(row, "a frame number, then x y z of 20 joints");
    const auto [pose, added] =
        poses.try_emplace(lines.whole(row[0], 0, largest_frame_number, "the frame number"));
    if (!added) continue;
    std::transform(row.begin() + 1, row.end(), pose->second.begin(),
                   [](double value) { return static_cast<float>(value); });
  }
  Clip clip = bounded_clip(file.shown(), builtin_layout("kinect-v1"), 1, poses.size());
  auto next = clip.coordinates.begin();
  for (const auto& [number, pose] : poses) {
    next = std::copy(pose.begin(), pose.end(), next);
    clip.frame_numbers.push_back(number);
    clip.times.push_back(static_cast<double>(number) / utkinect_rate);
  }
  return clip;
}

void parse_utkinect(const InputFile& file, const ActionLists& lists, Sink& sink) {
  Recording recording{parse_joints(file)};
  Clip& clip = recording.clip;
  if (const auto name = base_name(file.name); has_shape(name, "joints_s##_e##.txt")) {
    clip.name = lower_case(name.substr(7, 7));
    clip.subject = std::to_string(std::stoi(clip.name.substr(1, 2)));
  }
  if (const auto list = lists.find(clip.name); list != lists.end()) {
    recording.spans = list->second.spans;
    for (const auto& warning : list->second.warnings) sink.warn(warning);
    for (const auto& label : list->second.absent) {
      sink.skip(clip.name + ' ' + label, "the list gives it no frames");
    }
  }
  if (recording.spans.empty() && !lists.empty() && !clip.name.empty()) {
    sink.warn(fmt::format("{}: the list of actions has none for it; skipped", file.shown()));
    return sink.skip(file.name, "not in the list of actions");
  }
  for (const auto& span : recording.spans) {
    if (span.end <= clip.frame_numbers.back() + static_cast<long>(utkinect_rate)) continue;
    fail("{}: the file ends at frame {}, and may be cut off; the list has {} until frame {}",
         file.shown(), clip.frame_numbers.back(), span.label, span.end);
  }
  sink.add({std::move(recording), {.up = "y", .metres = 1, .exact = true}});
}

void read_utkinect(Reading& reading) {
  ActionLists lists;
  const auto read_list = [&](const InputFile& file) {
    lists = parse_action_lists(file);
    reading.account().notes.push_back({"labels", "from " + file.shown()});
  };
  const auto is_list = [](std::string_view name) { return has_shape(name, "actionLabel.txt"); };
  const auto names = reading.names();
  if (!reading.take_labels(read_list) && reading.side_files(is_list, read_list) == 0) {
    if (names.size() > 1) {
      fail("actionLabel.txt was not found beside {}; name the list of actions with ‹labels›",
           names[0]);
    }
    reading.account().notes.push_back({"labels", "none, as there is no actionLabel.txt"});
  }
  reading.each_file([&](const InputFile& file, Sink& sink) { parse_utkinect(file, lists, sink); });
}

}  // namespace

Format utkinect_format() {
  return {"utkinect", "utkinect",
          [](std::string_view name) { return has_shape(name, "joints_s##_e##.txt"); }, nullptr,
          read_utkinect};
}

}  // namespace skelkern
