#include "formats/arrays/array_clips.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "codecs/npy_header.hpp"
#include "formats/arrays/bare_numbers.hpp"
#include "formats/assembly.hpp"
#include "formats/tables/table.hpp"
#include "layouts/body_check.hpp"

namespace skelkern {
namespace {

constexpr std::size_t most_people_in_array = 4;

// Clips of one shape, one after another.
struct ArrayClips {
  BareNumbers each{};
  std::size_t count = 1;
  std::vector<float> values{};
  bool may_be_stack = false;
};

[[noreturn]] void fail_for_axes(const StoredArray& array) {
  fail(
      "{}: an array of shape {}; expected one clip, as frames × joints × axes or frames × values, "
      "or a stack of such clips. Name its axes with ‹axes›, such as clips,frames,joints,values",
      array.where, shape_text(array.shape));
}

// `shape` has the frames, or the people and frames, before the values of one pose.
BareNumbers numbers_in_shape(ArrayShape shape, const StoredArray& array) {
  BareNumbers numbers;
  if (shape.size() > 2 && ends_in_joints(shape)) {
    numbers.per_joint = shape.back();
    shape.pop_back();
    shape.back() *= numbers.per_joint;
  }
  if (shape.size() == 3 && numbers.per_joint > 0 &&
      (shape[0] <= most_people_in_array) != (shape[1] <= most_people_in_array)) {
    numbers.frames_first = shape[1] <= most_people_in_array;
    const auto people = shape.begin() + (numbers.frames_first ? 1 : 0);
    numbers.people = *people;
    shape.erase(people);
  }
  if (shape.size() != 2) fail_for_axes(array);
  numbers.frames = shape[0];
  numbers.width = shape[1];
  numbers.check_limits(array.where);
  return numbers;
}

// Graph networks keep a clip as axes × frames × joints × people. Only a layout that has so many
// joints tells this from a few people, or from a short stack of clips.
bool has_axes_first(const ArrayShape& shape, const Reading& reading, std::string_view where,
                    std::string_view stack) {
  const auto& layout = reading.layouts().given().layout;
  if (shape.size() < 3 || shape[1] <= 4 || shape[2] <= 4) return false;
  const bool fits = layout && layout->joints.size() == shape[2];
  if (shape.size() == 3) return fits && (shape[0] == 2 || shape[0] == 3);
  if (shape.size() != 4 || shape[0] != 3 || shape[3] != 2) return false;
  if (fits && layout->axes == 3) return true;
  fail(
      "{0}: the array could be 3 values × frames × joints × 2 people, as ST-GCN has it, or 3 "
      "people in 2-D; give ‹axes={1}values,frames,joints,people› or "
      "‹axes={1}people,frames,joints,values›",
      where, stack);
}

ArrayClips along_named_axes(const NamedAxes& axes, const StoredArray& array,
                            const Reading& reading) {
  const BareNumbers numbers{.people = axes.people,
                            .frames = axes.frames,
                            .width = std::max<std::size_t>(axes.joints, 1) * axes.values,
                            .per_joint = axes.joints > 0 ? axes.values : 0};
  numbers.check_limits(array.where);
  if (axes.joints > 0 && !fits_joints(axes.joints, axes.values) &&
      reading.layouts().given().values.empty())
    fail("{}: ‹axes› gives {} values for each joint; expected 2 to 4", array.where, axes.values);
  return {numbers, axes.clips, transposed(array.numbers(), axes.shape, axes.order)};
}

// Whether the first axis counts clips. Labels show that it counts something, which may be frames.
bool is_stack(const ArrayShape& shape, std::size_t labelled) {
  if (shape.size() < 3) return false;
  const ArrayShape rest(shape.begin() + 1, shape.end());
  const bool few = rest[0] <= most_people_in_array;
  if (is_one_frame(rest) || (few && rest.size() == 3 && ends_in_joints(rest))) return false;
  const bool has_few_axes = rest.size() == 3 && !ends_in_joints(rest);  // and not few people
  return shape[0] == labelled || rest.size() > 3 ||
         (shape[0] > most_people_in_array && (!few || has_few_axes));
}

// A crowd's frames run smoothly along the first axis, and a stack's along the second.
void check_not_a_crowd(const ArrayClips& clips, const StoredArray& array) {
  const std::size_t per_joint = std::max<std::size_t>(clips.each.per_joint, 2);
  const std::size_t frame = clips.each.width / per_joint;
  if (3 * usual_step(clips.values, per_joint, frame * clips.each.frames) <
      usual_step(clips.values, per_joint, frame))
    fail_for_axes(array);
}

ArrayClips arranged(const StoredArray& array, const ArrayFacts& facts, const Reading& reading,
                    Sink& sink) {
  const bool file_a_frame = !facts.frame_numbers.empty();
  if (const auto axes = name_axes(reading.options().axes, array.shape, array.where))
    return along_named_axes(*axes, array, reading);
  ArrayShape whole = squeezed(array.shape);
  if (file_a_frame ? array.shape[0] == 1 : is_one_frame(whole)) whole.insert(whole.begin(), 1);
  const std::size_t labelled = std::max(facts.labels.size(), facts.subjects.size());
  const bool stacked = is_stack(whole, labelled);
  const ArrayShape shape(whole.begin() + (stacked ? 1 : 0), whole.end());
  const std::string stack = stacked ? "clips," : "";
  const auto as = [&](const char* words) {
    return along_named_axes(*name_axes(stack + words, whole, array.where), array, reading);
  };
  if (!file_a_frame && has_axes_first(shape, reading, array.where, stack))
    return as(shape.size() == 4 ? "values,frames,joints,people" : "values,frames,joints");
  ArrayClips clips{numbers_in_shape(shape, array), stacked ? whole[0] : 1, array.numbers()};
  if (stacked && labelled == 0 && shape.size() < 4) check_not_a_crowd(clips, array);
  const auto first = std::span(clips.values).first(clips.values.size() / clips.count);
  if (!file_a_frame && shape.size() == 3 && shape[0] > 4 &&
      has_joints_first(first, shape, reading.layouts(), array.where)) {
    sink.note("arrays", "joints × frames × values, by the way they run; ‹axes› overrides");
    return as("joints,frames,values");
  }
  clips.may_be_stack = !stacked && clips.each.people > 1 && !clips.each.frames_first;
  return clips;
}

// Each joint's confidence becomes its last value.
StoredArray with_confidences(StoredArray array, const StoredArray& confidences) {
  const std::size_t axes = array.shape.back()++;
  array.numbers = [axes, coordinates = array.numbers, &confidences] {
    const auto own = coordinates();
    const auto rated = confidences.numbers();
    std::vector<float> values;
    values.reserve(own.size() + rated.size());
    for (std::size_t joint = 0; joint < rated.size(); ++joint) {
      values.insert(values.end(), &own[joint * axes], &own[joint * axes] + axes);
      values.push_back(rated[joint]);
    }
    return values;
  };
  return array;
}

// MATLAB and others count the samples along the last axis.
StoredArray with_samples_first(StoredArray array, std::size_t samples) {
  const ArrayShape shape = array.shape;
  if (samples < 2 || shape[0] == samples || std::ranges::count(shape, samples) != 1) return array;
  auto order = first_places(shape.size());
  const auto axis = order.begin() + (std::ranges::find(shape, samples) - shape.begin());
  if (axis + 1 != order.end()) return array;
  std::rotate(order.begin(), axis, axis + 1);
  array.shape = at_places(shape, order);
  array.numbers = [=, numbers = array.numbers] { return transposed(numbers(), shape, order); };
  return array;
}

// As in a table, each run of one label is a clip, unless the rows are separate samples.
void label_frames(Footage& footage, const ArrayFacts& facts) {
  const Clip& clip = footage.recording.clip;
  auto& spans = footage.recording.spans;
  for (int frame = 0; frame < clip.frames; ++frame) {
    const auto own = [&](const auto& texts) {
      return std::ssize(texts) == clip.frames ? texts[frame] : "";
    };
    LabelledSpan span{own(facts.labels), frame, frame, own(facts.subjects)};
    if (!spans.empty() && spans.back().label == span.label &&
        spans.back().subject == span.subject) {
      spans.back().end = frame;
    } else {
      spans.push_back(std::move(span));
    }
  }
  footage.stills =
      labels_are_shuffled(each_of(
          spans, [](const auto& span) -> std::size_t { return span.end - span.start + 1; })) ||
      (spans.size() > 1 && poses_jump_about(clip.coordinates, *clip.layout));
  if (std::ssize(facts.labels) == clip.frames)
    std::erase_if(spans, [](const auto& span) { return span.label.empty(); });
}

// The clips of a stack are padded to one length, at either end, with zeros or NaN.
Clip without_padding(Clip clip) {
  const auto is_padding = [&](int frame) {
    for (int person = 0; person < clip.people; ++person) {
      if (std::ranges::any_of(clip.pose(person, frame), [](float x) { return std::abs(x) > 0; }))
        return false;
    }
    return true;
  };
  int first = 0;
  int end = clip.frames;
  while (first < end && is_padding(first)) ++first;
  while (first < end && is_padding(end - 1)) --end;
  return first == end || end - first == clip.frames ? clip : clip.slice(first, end - first);
}

// MoveNet gives 1 × 1 × 17 × 3 for a frame, with y before x.
bool has_shape_of_movenet(const ArrayShape& shape) {
  return shape.size() >= 4 && ArrayShape(shape.end() - 4, shape.end()) == ArrayShape{1, 1, 17, 3};
}

}  // namespace

bool is_one_frame(const ArrayShape& shape) {
  return shape.size() == 1 || (shape.size() == 2 && ends_in_joints(shape));
}

void deliver_array(StoredArray array, const ArrayFacts& facts, const Reading& reading, Sink& sink) {
  if (facts.confidences != nullptr) array = with_confidences(std::move(array), *facts.confidences);
  if (reading.options().axes.empty())
    array = with_samples_first(std::move(array), facts.labels.size());
  ArrayClips clips = arranged(array, facts, reading, sink);
  BareNumbers& numbers = clips.each;
  const auto is_for_frames = [&](const std::vector<std::string>& texts, const char* what) {
    if (texts.size() <= 1 || texts.size() == clips.count) return false;
    if (clips.count == 1 && texts.size() == numbers.frames) return true;
    fail("{}: an array of shape {}, but there are {} {}; expected one for each clip or frame",
         array.where, shape_text(array.shape), texts.size(), what);
  };
  const bool frames_labelled = is_for_frames(facts.labels, "labels");
  const bool frames_owned = is_for_frames(facts.subjects, "subjects");
  numbers.values = clips.values;
  numbers.rated = facts.confidences != nullptr;
  numbers.names = facts.joints;
  const FlatRow row = understand_row(numbers, reading.layouts(), array.where);
  Space space = row.map.space;
  space.guessed.people_in_array = clips.may_be_stack;
  if (space.guessed.x_first && row.map.layout->axes == 2 && has_shape_of_movenet(array.shape))
    space.usual_up = "-x";
  if (numbers.people > 1) sink.note("people", fmt::format("{} in each array", numbers.people));
  if (clips.count > 1) sink.note("arrays", "each a stack of clips; ‹axes› overrides");

  const std::size_t size = clips.values.size() / clips.count;
  for (std::size_t index = 0; index < clips.count; ++index) {
    numbers.values = std::span(clips.values).subspan(index * size, size);
    Footage footage{{clip_of_numbers(numbers, row, array.where)}, space};
    Clip& clip = footage.recording.clip;
    if (clips.count > 1) clip = without_padding(std::move(clip));
    clip.name = clips.count == 1 ? facts.name : fmt::format("{}#{}", facts.name, index + 1);
    if (clips.count == 1) clip.frame_numbers = facts.frame_numbers;
    set_steady_times(clip, facts.rate);
    const auto own = [&](const auto& texts) {
      return texts.empty() ? "" : texts[index % texts.size()];
    };
    if (facts.recordings.size() == clips.count) clip.recording = own(facts.recordings);
    if (!frames_labelled) clip.label = own(facts.labels);
    if (!frames_owned) clip.subject = own(facts.subjects);
    if (frames_labelled || frames_owned) label_frames(footage, facts);
    deliver_footage(std::move(footage), row.map, reading, sink);
  }
}

}  // namespace skelkern
