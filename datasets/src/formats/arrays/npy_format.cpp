// NumPy's .npy: a file for each clip, or a folder for each clip with a file for each frame.

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "codecs/npy_header.hpp"
#include "codecs/text/words.hpp"
#include "formats/arrays/array_axes.hpp"
#include "formats/arrays/bare_numbers.hpp"
#include "formats/assembly.hpp"
#include "formats/formats.hpp"
#include "formats/frame_files.hpp"

namespace skelkern {
namespace {

bool is_npy_name(std::string_view name) { return extension_of(name) == "npy"; }

bool is_one_frame(const ArrayShape& shape) {
  return shape.size() == 1 || (shape.size() == 2 && ends_in_joints(shape));
}

// `shape` has the frames, or the people and frames, before the values of one pose.
BareNumbers numbers_in_shape(ArrayShape shape, const NpyHeader& header, std::string_view where) {
  constexpr std::size_t most_people = 4;
  BareNumbers numbers;
  if (shape.size() > 2 && ends_in_joints(shape)) {
    numbers.per_joint = shape.back();
    shape.pop_back();
    shape.back() *= numbers.per_joint;
  }
  if (shape.size() == 3 && numbers.per_joint > 0 &&
      (shape[0] <= most_people) != (shape[1] <= most_people)) {
    numbers.frames_first = shape[1] <= most_people;
    const auto people = shape.begin() + (numbers.frames_first ? 1 : 0);
    numbers.people = *people;
    shape.erase(people);
  }
  if (shape.size() != 2) {
    fail(
        "{}: an array of shape {}; expected one clip, as frames × joints × axes or frames × "
        "values. Name its axes with ‹axes›, such as clips,frames,joints,values, or save each clip "
        "as its own file, with the axes last",
        where, header.shape_text());
  }
  numbers.frames = shape[0];
  numbers.width = shape[1];
  numbers.check_limits(where);
  return numbers;
}

NpyHeader whole_array_header(const InputFile& file) {
  auto header = parse_npy_header(file.bytes, file.shown());
  header.check_size(file.bytes.size(), file.shown());
  return header;
}

// Appends the values with the last axis varying fastest, however they are stored.
void append_array(const NpyHeader& header, const InputFile& file, std::vector<float>& values) {
  values.resize(values.size() + header.count());
  const auto added = std::span(values).last(header.count());
  header.decode(file.bytes.substr(header.data_offset), added);
  if (!header.column_major) return;
  std::vector<std::size_t> order(header.shape.size());
  std::iota(order.rbegin(), order.rend(), 0);
  std::ranges::copy(transposed(added, {header.shape.rbegin(), header.shape.rend()}, order),
                    added.begin());
}

// MoveNet gives 1 × 1 × 17 × 3 for a frame, with y before x.
bool has_shape_of_movenet(const ArrayShape& shape) {
  return shape.size() >= 4 && ArrayShape(shape.end() - 4, shape.end()) == ArrayShape{1, 1, 17, 3};
}

struct ArrayClip {
  BareNumbers numbers{};
  std::string name{};
  std::vector<std::int64_t> frame_numbers{};
  bool may_be_stack = false;
};

void deliver_array(ArrayClip array, const NpyHeader& header, std::string_view where,
                   const Reading& reading, Sink& sink) {
  FlatRow row = understand_row(array.numbers, reading.layouts(), where);
  Clip clip = clip_of_numbers(array.numbers, row, where);
  clip.name = std::move(array.name);
  clip.frame_numbers = std::move(array.frame_numbers);
  if (clip.people > 1) sink.note("people", fmt::format("{} in each array", clip.people));
  Space& space = row.map.space;
  space.guessed.people_in_array = array.may_be_stack;
  if (space.guessed.x_first && clip.layout->axes == 2 && has_shape_of_movenet(header.shape))
    space.usual_up = "-x";
  deliver_clip(std::move(clip), row.map, space, reading, sink);
}

// Graph networks keep a clip as axes × frames × joints × people. Only a layout that has so many
// joints tells this from a few people, or from a short stack of clips.
bool has_axes_first(const ArrayShape& shape, const Reading& reading, const InputFile& file) {
  const auto& layout = reading.layouts().given().layout;
  if (shape.size() < 3 || shape[1] <= 4 || shape[2] <= 4) return false;
  const bool fits = layout && layout->joints.size() == shape[2];
  if (shape.size() == 3) return fits && (shape[0] == 2 || shape[0] == 3);
  if (shape.size() != 4 || shape[0] != 3 || shape[3] != 2) return false;
  if (fits && layout->axes == 3) return true;
  fail(
      "{}: the array could be 3 axes × frames × joints × 2 people, or 3 people in 2-D. A 3-D "
      "‹layout› settles the first; else give ‹axes=people,frames,joints,values›",
      file.shown());
}

void read_named_axes(const NamedAxes& axes, const NpyHeader& header, const InputFile& file,
                     const Reading& reading, Sink& sink) {
  BareNumbers numbers{.people = axes.people,
                      .frames = axes.frames,
                      .width = std::max<std::size_t>(axes.joints, 1) * axes.values,
                      .per_joint = axes.joints > 0 ? axes.values : 0};
  numbers.check_limits(file.shown());
  if (axes.joints > 0 && !fits_joints(axes.joints, axes.values) &&
      reading.layouts().given().values.empty())
    fail("{}: ‹axes› gives {} values for each joint; expected 2 to 4", file.shown(), axes.values);
  std::vector<float> values;
  append_array(header, file, values);
  values = transposed(values, axes.shape, axes.order);
  for (std::size_t clip = 0, size = values.size() / axes.clips; clip < axes.clips; ++clip) {
    numbers.values = std::span(values).subspan(clip * size, size);
    const auto name =
        axes.clips == 1 ? "" : fmt::format("{}#{}", without_extension(file.name), clip + 1);
    deliver_array({numbers, name}, header, file.shown(), reading, sink);
  }
}

void read_clip_array(const InputFile& file, const Reading& reading, Sink& sink) {
  const auto header = whole_array_header(file);
  if (header.count() == 0) fail<StrayFile>("{}: the array is empty", file.shown());
  auto shape = squeezed(header.shape);
  if (header.shape.size() < 2 || shape.empty() || (shape.size() == 1 && header.shape[0] != 1)) {
    fail<StrayFile>(
        "{}: an array of shape {}, which is one frame or a list; expected frames × values. For a "
        "file a frame, name the folder that holds them",
        file.shown(), header.shape_text());
  }
  const auto read_as = [&](std::string_view words, const ArrayShape& lengths) {
    const auto axes = name_axes(words, lengths, file.shown());
    if (axes) read_named_axes(*axes, header, file, reading, sink);
    return axes.has_value();
  };
  if (read_as(reading.options().axes, header.shape)) return;
  if (is_one_frame(shape)) shape.insert(shape.begin(), 1);
  if (has_axes_first(shape, reading, file)) {
    read_as(shape.size() == 4 ? "values,frames,joints,people" : "values,frames,joints", shape);
    return;
  }
  auto numbers = numbers_in_shape(shape, header, file.shown());
  std::vector<float> values;
  append_array(header, file, values);
  if (shape.size() == 3 && shape[0] > 4 &&
      has_joints_first(values, shape, reading.layouts(), file.shown())) {
    sink.note("arrays", "joints × frames × values, by the way they run; ‹axes› overrides");
    read_as("joints,frames,values", shape);
    return;
  }
  numbers.values = values;
  deliver_array({.numbers = numbers, .may_be_stack = numbers.people > 1 && !numbers.frames_first},
                header, file.shown(), reading, sink);
}

void read_frame_arrays(std::span<const InputFile> files, const Reading& reading, Sink& sink) {
  const std::string where = files[0].shown();
  ArrayShape pose;
  NpyHeader first;
  BareNumbers numbers;
  std::vector<float> values;
  std::vector<std::string> names;
  for (const auto& file : files) {
    const auto header = whole_array_header(file);
    if (header.count() == 0) continue;  // no body was found in this frame
    auto shape = squeezed(header.shape);
    if (!is_one_frame(shape)) {
      fail("{}: an array of shape {}; expected one frame, as in the files around it", file.shown(),
           header.shape_text());
    }
    if (names.empty()) {
      pose = shape;
      first = header;
      shape.insert(shape.begin(), files.size());
      numbers = numbers_in_shape(shape, header, file.shown());
    } else if (shape != pose) {
      fail("{}: an array of shape {}; expected a frame of the same shape as {}", file.shown(),
           header.shape_text(), names.front());
    }
    append_array(header, file, values);
    names.push_back(file.name);
  }
  if (names.empty()) fail<StrayFile>("{}: the arrays of this clip are empty", where);
  numbers.values = values;
  numbers.frames = names.size();
  sink.note("arrays", "a file for each frame");
  deliver_array({.numbers = numbers, .frame_numbers = frame_numbers_in(names)}, first, where,
                reading, sink);
}

// A few files vote, so that a stray or damaged one does not decide.
bool has_a_file_a_frame(Reading& reading, std::size_t files) {
  constexpr std::size_t voters = 5;
  if (files < 2 || !reading.options().axes.empty()) return false;
  std::size_t seen = 0;
  int lead = 0;
  reading.side_files(
      [&](std::string_view name) {
        return is_npy_name(name) && seen++ % (1 + files / voters) == 0;
      },
      [&](const InputFile& file) {
        try {
          const auto header = parse_npy_header(file.bytes, file.name);
          if (header.count() == 0 || !frame_number_in(file.name)) return;
          lead += is_one_frame(squeezed(header.shape)) ? 1 : -1;
        } catch (const Error&) {  // reading it will say what is wrong
          return;
        }
      });
  return lead > 0;
}

void read_npy(Reading& reading) {
  if (!has_a_file_a_frame(reading, reading.names().size())) {
    return reading.each_file(
        [&](const InputFile& file, Sink& sink) { read_clip_array(file, reading, sink); });
  }
  reading.leave_out([](std::string_view name) { return !frame_number_in(name); },
                    "its name has no frame number");
  reading.each_group(clips_of_frame_files(reading.names()),
                     [&](std::span<const InputFile> files, Sink& sink) {
                       read_frame_arrays(files, reading, sink);
                     });
}

}  // namespace

Format npy_format() {
  return {.name = "npy", .claims = is_npy_name, .resembles = starts_as_npy, .read = read_npy};
}

}  // namespace skelkern
