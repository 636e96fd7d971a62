// Any JSON with points at its leaves: a list of frames, bare or under some key, or several such
// lists; or a folder with a file for each frame.

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "base/text.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/json_nan.hpp"
#include "codecs/text/words.hpp"
#include "formats/estimators/detections.hpp"
#include "formats/formats.hpp"
#include "formats/frame_files.hpp"
#include "formats/lines/frame_table.hpp"
#include "formats/lines/json_clips.hpp"
#include "formats/tables/table.hpp"

namespace skelkern {
namespace {

JsonTree parse_json_file(const InputFile& file) {
  std::string storage;
  auto text = decode_text(file, storage);
  if (may_have_loose_numbers(text)) text = storage = as_strict_json(text);
  auto tree = JsonTree::parse(text, nullptr, false);
  if (tree.is_discarded()) each_json_object(file, [](const JsonObject&) {});  // it names the line
  return tree;
}

// pandas saves a long table as a record for each joint of each frame.
std::optional<std::string> table_of_records(const JsonTree& tree) {
  if (!tree.is_array() || !tree.front().is_object() || !is_like_joint(tree.front()))
    return std::nullopt;
  std::vector<std::string> keys;
  for (const auto& field : tree.front().items()) keys.push_back(field.key());
  if (!ColumnRoles(keys, {}).has_clock()) return std::nullopt;
  std::string text = joined(each_of(keys, csv_cell), ",");
  for (const JsonTree& record : tree) {
    for (const auto& key : keys) {
      text += &key == keys.data() ? '\n' : ',';
      if (record.contains(key) && record[key].is_primitive())
        text += csv_cell(json_text(record[key]));
    }
  }
  return text + '\n';
}

// Unless told otherwise, pandas saves each column as an object whose keys are the rows' numbers.
bool is_frame_by_columns(const JsonTree& tree) {
  const auto is_column = [](const JsonTree& field) {
    return field.is_object() && !field.empty() && number_in(field.begin().key()) &&
           field.front().is_primitive();
  };
  const auto is_of_x = [](const auto& field) {
    const auto value = joint_value_in(field.key());
    return value && value->value == 0;
  };
  return tree.is_object() && std::all_of(tree.begin(), tree.end(), is_column) &&
         std::any_of(tree.items().begin(), tree.items().end(), is_of_x);
}

JsonTree records_of_columns(const JsonTree& tree) {
  std::map<std::string, JsonTree, decltype(&natural_less)> rows(natural_less);
  for (const auto& column : tree.items()) {
    for (const auto& cell : column.value().items()) rows[cell.key()][column.key()] = cell.value();
  }
  return each_of(rows, [](auto& row) { return row.second; });
}

void read_json_file(const InputFile& file, const Reading& reading, Sink& sink) {
  JsonTree tree = parse_json_file(file);
  if (is_frame_by_columns(tree)) tree = records_of_columns(tree);
  if (poses_in(tree) == 0) {
    fail<StrayFile>(
        R"({}: JSON with no poses in it, such as [{{"x": …, "y": …}}, …] or {{"nose": [x, y], …}}; it starts with {})",
        file.shown(), excerpt(trimmed(decode_head(file, 256))));
  }
  if (const auto table = table_of_records(tree)) {
    return read_table({file.name, *table, file.place},
                      {reading.options(), reading.layouts(), file.shown()}, sink);
  }
  std::vector<JsonClip> clips;
  saying_where([&] { return file.shown(); },
               [&] {
                 clips = find_json_clips(tree, std::string(without_extension(file.name)),
                                         reading.options().columns);
               });
  const bool several = clips.size() > 1;
  const EachFrame each_frame = [&](const TakeFrame& take) {
    std::size_t count = 0;
    for (const JsonClip& clip : clips) {
      for (std::size_t place = 0; place < clip.frames.size(); ++place) {
        saying_where(
            [&] {
              return fmt::format("{}: item {} of the frames{}", file.shown(), place + 1,
                                 several ? " of " + clip.name : "");
            },
            [&] { take(clip.frame(place, several, reading.options().columns), ++count); });
      }
    }
  };
  read_frames_as_table(each_frame, file, file.bytes.size(), reading, sink);
}

void read_json_frame_files(std::span<const InputFile> files, const std::string& name,
                           const Reading& reading, Sink& sink) {
  const auto trees = each_of(files, parse_json_file);
  const JsonClip clip{.frames = each_of(trees, [](const JsonTree& tree) { return &tree; }),
                      .numbers = frame_numbers_in(each_of(files, &InputFile::name))};
  const EachFrame each_frame = [&](const TakeFrame& take) {
    for (std::size_t place = 0; place < files.size(); ++place) {
      saying_where([&] { return files[place].shown(); },
                   [&] { take(clip.frame(place, false, reading.options().columns), place + 1); });
    }
  };
  std::size_t bytes = 0;
  for (const auto& file : files) bytes += file.bytes.size();
  sink.note("JSON", "a file for each frame");
  read_frames_as_table(each_frame,
                       {.name = name + (name.empty() ? "" : ".json"), .place = files[0].place},
                       bytes, reading, sink);
}

void read_json(Reading& reading) {
  const bool file_a_frame = has_a_file_a_frame(reading, is_json_name, [](const InputFile& file) {
    const JsonTree tree = parse_json_file(file);
    const std::size_t poses = poses_in(tree);
    if (poses > 0 && table_of_records(tree)) return -1;
    return poses == 0 ? 0 : poses <= 2 ? 1 : -1;
  });
  if (!file_a_frame) {
    return reading.each_file(
        [&](const InputFile& file, Sink& sink) { read_json_file(file, reading, sink); });
  }
  reading.leave_out([](std::string_view name) { return !frame_number_in(name); },
                    "its name has no frame number");
  const auto clip_of = clips_of_frame_files(reading.names());
  reading.each_group(clip_of, [&](std::span<const InputFile> files, Sink& sink) {
    read_json_frame_files(files, clip_of(files[0].name), reading, sink);
  });
}

// The start of a file, up to its last whole list or object, with the open ones closed.
std::string closed_json(std::string_view head) {
  std::string closers;
  std::string whole;
  std::size_t end = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < head.size() && closers.size() < limits::nesting; ++at) {
    const char c = head[at];
    if (c == '\\') ++at;
    if (c == '"') quoted = !quoted;
    if (!quoted && (c == '[' || c == '{')) closers += c == '[' ? ']' : '}';
    if (quoted || (c != ']' && c != '}') || closers.empty()) continue;
    closers.pop_back();
    whole = closers;
    end = at + 1;
  }
  return std::string(head.substr(0, end)).append(whole.rbegin(), whole.rend());
}

// Reports and settings are JSON too, and may have lists of numbers.
bool resembles_json_of_poses(std::string_view head) {
  if (!estimator_of(head).empty() || !estimator_of(lower_case(head)).empty()) return false;
  const auto tree = JsonTree::parse(as_strict_json(closed_json(head)), nullptr, false);
  if (is_frame_by_columns(tree)) return true;
  if (!tree.is_structured() || poses_in(tree) == 0) return false;
  if (tree.is_array() || is_keyed_by_frame(tree)) return true;
  return head.find("\"accuracy\"") == std::string_view::npos &&
         (head.find("\"x\"") != std::string_view::npos || tree.contains("nose") ||
          poses_in(tree) > 1 || std::ranges::any_of(split(head, '"'), announces_bodies));
}

}  // namespace

Format json_format() {
  return {.name = "json",
          .claims = is_json_name,
          .resembles = resembles_json_of_poses,
          .read = read_json,
          .yields = true};
}

}  // namespace skelkern
