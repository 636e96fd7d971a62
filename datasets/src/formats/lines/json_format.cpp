// Any JSON with points at its leaves: a list of frames, bare or under some key, or several such
// lists; or a folder with a file for each frame.

#include <algorithm>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "base/unicode.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/json_nan.hpp"
#include "codecs/text/words.hpp"
#include "formats/estimators/detections.hpp"
#include "formats/formats.hpp"
#include "formats/frame_files.hpp"
#include "formats/lines/frame_table.hpp"
#include "formats/lines/json_bodies.hpp"
#include "formats/tables/roles.hpp"

namespace skelkern {
namespace {

constexpr std::size_t most_usual_people = 4;

JsonTree parse_json_file(const InputFile& file) {
  std::string storage;
  auto text = decode_text(file, storage);
  if (may_have_loose_numbers(text)) text = storage = as_strict_json(text);
  auto tree = JsonTree::parse(text, nullptr, false);
  if (tree.is_discarded()) each_json_object(file, [](const JsonObject&) {});  // it names the line
  return tree;
}

// A list of frames, with what the objects around it say of them.
struct JsonClip {
  std::string name{};
  std::map<Role, std::pair<std::string, std::string>> texts{};  // each with its key
  double rate = 0;
  const JsonTree* joint_names = nullptr;
  std::vector<const JsonTree*> frames{};
  std::vector<std::int64_t> numbers{};  // if the frames are keyed by them

  void take_fields(const JsonTree& object, const std::vector<std::string>& choices) {
    std::vector<std::string> keys;
    for (auto field = object.begin(); field != object.end(); ++field) {
      const auto word = letters_of(field.key());
      if (field->is_string() || field->is_number()) keys.push_back(field.key());
      if (field->is_number() && is_one_of(word, "fps framerate videofps")) rate = *field;
      if (field->is_array() && is_one_of(word, "jointnames keypointnames landmarknames"))
        joint_names = &*field;
    }
    const ColumnRoles roles(keys, choices);
    for (const Role role : {Role::label, Role::subject}) {
      const int at = roles.find(role);
      if (at < 0) continue;
      const JsonTree& value = object[keys[at]];
      texts[role] = {keys[at],
                     value.is_string() ? composed(value.get<std::string>()) : value.dump()};
    }
  }

  void name_joints(LineBody& body) const {
    if (joint_names == nullptr || joint_names->empty()) return;
    if (const std::size_t each = body.flat.size() / joint_names->size();
        body.flat.size() % joint_names->size() == 0 && each >= 2 && each <= 4)
      body.split_flat(each);
    if (body.joints.size() != joint_names->size()) return;
    for (std::size_t joint = 0; joint < body.joints.size(); ++joint) {
      const JsonTree& own = (*joint_names)[joint];
      if (body.joints[joint].name.empty() && own.is_string()) body.joints[joint].name = own;
    }
  }

  JsonLine frame(std::size_t place, bool is_one_of_several,
                 const std::vector<std::string>& choices) const {
    JsonLine line = json_frame(*frames[place], choices);
    FrameRow& row = line.row;
    for (LineBody& body : line.bodies) name_joints(body);
    for (const auto& [role, text] : texts) {
      if (row.texts.emplace(role, text.second).second) line.keys.push_back(text.first);
    }
    if (is_one_of_several) {
      row.texts[Role::clip] = name;
      line.keys.emplace_back("clip");
    }
    if (std::isnan(row.frame) && !numbers.empty()) {
      row.frame = static_cast<double>(numbers[place]);
      line.keys.emplace_back("frame");
    }
    if (std::isnan(row.time) && rate > 0) {
      row.time = (std::isnan(row.frame) ? static_cast<double>(place) : row.frame) / rate;
      line.keys.emplace_back("time_s");
    }
    return line;
  }
};

// A frame has a few poses, or a crowd and a clock. A clip has many poses.
bool are_frames(const std::vector<const JsonTree*>& items) {
  auto counts = each_of(items, [](const JsonTree* item) { return poses_in(*item); });
  std::ranges::sort(counts);
  const std::size_t usual = counts[counts.size() / 2];
  if (usual <= most_usual_people) return true;
  if (usual > limits::people || !items.front()->is_object()) return false;
  bool clocked = false;
  bool announced = false;
  for (const auto& field : items.front()->items()) {
    const Role role = meaning_of(field.key()).role;
    clocked = clocked || (field.value().is_number() && (role == Role::frame || role == Role::time));
    announced = announced || announces_bodies(field.key());
  }
  return clocked && announced;
}

bool is_keyed_by_frame(const JsonTree& object) {
  return object.size() > 1 && frame_number_in(object.begin().key()) &&
         std::any_of(object.begin(), object.end(),
                     [](const auto& item) { return poses_in(item) > 0; });
}

// NOLINTBEGIN(misc-no-recursion): only as deep as poses_in looks
class ClipFinder {
 public:
  ClipFinder(const InputFile& file, const Reading& reading) : file_(file), reading_(reading) {}

  std::vector<JsonClip> clips;

  void search(const JsonTree& tree, JsonClip around) {
    std::vector<std::string> keys;
    if (tree.is_object()) {
      for (const auto& field : tree.items()) keys.push_back(field.key());
      std::ranges::sort(keys, natural_less);
    }
    const auto is_numbered = [](const std::string& key) {
      return frame_number_in(key).has_value();
    };
    const bool listed = tree.is_array() ? poses_in(tree) > 1 || !tree.front().is_primitive()
                                        : keys.size() > 1 && std::ranges::all_of(keys, is_numbered);
    std::vector<const JsonTree*> items;
    if (tree.is_array()) items = each_of(tree, [](const JsonTree& item) { return &item; });
    for (const auto& key : keys) items.push_back(&tree[key]);
    const auto has_pose = [](const JsonTree* item) { return poses_in(*item) > 0; };
    if (!listed || std::ranges::none_of(items, has_pose))
      return search_fields(tree, std::move(around));
    if (are_frames(items)) {
      around.frames = std::move(items);
      around.numbers = frame_numbers_in(keys);
      return clips.push_back(std::move(around));
    }
    for (std::size_t item = 0; item < items.size(); ++item) {
      if (!has_pose(items[item])) continue;
      JsonClip inner = around;
      inner.name += keys.empty() ? fmt::format("#{}", item + 1) : '/' + keys[item];
      search(*items[item], std::move(inner));
    }
  }

 private:
  // The fields of an object that hold frames are clips, unless one is plainly the object's own.
  void search_fields(const JsonTree& tree, JsonClip around) {
    std::vector<std::string> keys;
    const auto holds_frames = [](const std::string& key) {
      return announces_bodies(key) || is_one_of(letters_of(key), "frames data results annotations");
    };
    if (tree.is_object()) {
      for (const auto& field : tree.items()) {
        const JsonTree& value = field.value();
        const std::size_t poses = poses_in(value);
        if (poses > 1 ||
            (poses == 1 && holds_frames(field.key()) && !announces_bodies(field.key())) ||
            (value.is_object() && poses == 1 && is_keyed_by_frame(value))) {
          keys.push_back(field.key());
        } else if (value.is_object() && is_one_of(letters_of(field.key()), "metadata meta info")) {
          around.take_fields(value, reading_.options().columns);
        }
      }
    }
    if (keys.empty()) {
      around.frames = {&tree};
      return clips.push_back(std::move(around));
    }
    around.take_fields(tree, reading_.options().columns);
    if (keys.size() > 1 && std::ranges::any_of(keys, announces_hand)) {
      fail("{}: {} each have a list of frames; expected one list, with all the parts in each frame",
           file_.shown(), first_few(keys));
    }
    if (const auto own = std::ranges::find_if(keys, holds_frames); own != keys.end()) keys = {*own};
    for (const auto& key : keys) {
      JsonClip inner = around;
      if (keys.size() > 1) inner.name += '/' + key;
      search(tree[key], std::move(inner));
    }
  }

  const InputFile& file_;
  const Reading& reading_;
};
// NOLINTEND(misc-no-recursion)

void read_json_file(const InputFile& file, const Reading& reading, Sink& sink) {
  const JsonTree tree = parse_json_file(file);
  if (poses_in(tree) == 0) {
    fail<StrayFile>(
        R"({}: JSON with no poses in it, such as [{{"x": …, "y": …}}, …] or {{"nose": [x, y], …}}; it starts with {})",
        file.shown(), excerpt(trimmed(decode_head(file, 256))));
  }
  ClipFinder finder(file, reading);
  finder.search(tree, {std::string(without_extension(file.name))});
  const bool several = finder.clips.size() > 1;
  const EachFrame each_frame = [&](const TakeFrame& take) {
    std::size_t count = 0;
    for (const JsonClip& clip : finder.clips) {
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
    const std::size_t poses = poses_in(parse_json_file(file));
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
  if (!tree.is_structured() || poses_in(tree) == 0) return false;
  if (tree.is_array() || is_keyed_by_frame(tree)) return true;
  return head.find("\"accuracy\"") == std::string_view::npos &&
         (head.find("\"x\"") != std::string_view::npos || poses_in(tree) > 1 ||
          std::ranges::any_of(split(head, '"'), announces_bodies));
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
