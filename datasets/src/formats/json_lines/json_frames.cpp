#include "formats/json_lines/json_frames.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/unicode.hpp"
#include "codecs/text/clock.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

Space usual_space(const Layout& layout, const LayoutFile& given) {
  if (given.layout) return given.space;
  const auto known = recognise_names(layout.joints, layout.axes);
  return known ? known->space : Space{};
}

}  // namespace

JsonFrames::JsonFrames(LayoutPtr layout, const ReadOptions& options)
    : layout_(std::move(layout)),
      rules_(options, {}, false),
      test_(*layout_, options),
      frames_(rules_, usual_space(*layout_, rules_.layouts.given()), *layout_) {}

Clip JsonFrames::read(std::string_view text, std::string_view where) {
  try {
    return frame_of(parse_json_line(text));
  } catch (const Error& error) {
    ++next_number_;
    fail("{}: {}", where, error.what());
  }
}

Clip JsonFrames::frame_of(JsonLine line) {
  constexpr double largest_number = 1e15;
  if (std::abs(line.frame) > largest_number)
    fail("the frame number {} is out of range", line.frame);
  Clip frame(layout_, std::max(static_cast<int>(line.bodies.size()), 1), 1);
  for (std::size_t person = 0; person < line.bodies.size(); ++person)
    place_body(std::move(line.bodies[person]), static_cast<int>(person), frame);
  for (const auto& [name, value] : line.others) {
    const auto score = std::find(layout_->scores.begin(), layout_->scores.end(), name);
    if (score != layout_->scores.end())
      frame.scores[score - layout_->scores.begin()] = static_cast<float>(value);
  }
  frame.name = composed(line.clip);
  frame.frame_numbers = {std::isnan(line.frame) ? next_number_ : std::llround(line.frame)};
  frames_.finish(frame);
  set_time(line, frame);
  next_number_ = frame.frame_numbers[0] + 1;
  return frame;
}

void JsonFrames::split_flat(LineBody& body) const {
  const LayoutPtr& given = rules_.layouts.given().layout;
  const std::size_t joints = (given ? given : layout_)->joints.size();
  const std::size_t each = body.flat.size() / joints;
  if (body.flat.size() % joints != 0 || each < 2 || each > 4) {
    fail("a list of {} numbers; expected {} for each of {} joints, or ‹layout›", body.flat.size(),
         layout_->axes, joints);
  }
  for (const double* first = body.flat.data(); body.joints.size() < joints; first += each)
    body.joints.push_back({.values = {first, first + each}});
}

const std::vector<int>& JsonFrames::places_of(const LineBody& body) {
  std::vector<std::string> names(body.joints.size());
  std::transform(body.joints.begin(), body.joints.end(), names.begin(),
                 [](const LineJoint& joint) { return joint.name; });
  if (names == names_) return places_;
  std::vector<std::string> own = names;
  if (names[0].empty() && !rules_.layouts.given().layout &&
      names.size() == layout_->joints.size()) {
    own = layout_->joints;
  } else if (names[0].empty()) {
    const auto map =
        rules_.layouts.by_count(names.size(), layout_->axes, "the list", layout_->name);
    for (std::size_t i = 0; i < own.size(); ++i)
      own[i] = map.places[i] < 0 ? "" : map.layout->joints[map.places[i]];
  }
  auto places = match_names(own, *layout_);
  if (*std::max_element(places.begin(), places.end()) < 0) {
    fail("{} joints such as {}, but the model's layout is {}, with {} such as {}", own.size(),
         excerpt(own[0]), layout_->name, layout_->size(), excerpt(layout_->joints[0]));
  }
  names_ = std::move(names);
  return places_ = std::move(places);
}

void JsonFrames::place_body(LineBody body, int person, Clip& frame) {
  if (!body.flat.empty()) split_flat(body);
  const auto is_null = [](const LineJoint& joint) { return joint.values.empty(); };
  if (std::all_of(body.joints.begin(), body.joints.end(), is_null)) return;
  const auto& places = places_of(body);
  const std::size_t axes = layout_->axes;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto& [name, values, confidence] = body.joints[i];
    if (places[i] < 0 || values.empty()) continue;
    if (values.size() < axes) {
      fail("{} has {} coordinates; the model needs {}", layout_->joints[places[i]], values.size(),
           axes);
    }
    const bool ends_in_confidence = std::isnan(confidence) && values.size() > axes;
    if (!test_.passes(places[i], ends_in_confidence ? values.back() : confidence)) continue;
    const auto point = frame.point(person, 0, places[i]);
    for (std::size_t axis = 0; axis < axes; ++axis) point[axis] = static_cast<float>(values[axis]);
  }
}

void JsonFrames::set_time(const JsonLine& line, Clip& frame) {
  if (rules_.options.rate > 0) {
    frame.times = {static_cast<double>(frame.frame_number(0)) / rules_.options.rate};
    return;
  }
  if (std::isnan(line.time)) return;
  double unit = line.time_unit;
  if (unit == 0) {
    constexpr std::size_t enough_stamps = 8;
    if (stamps_.size() < enough_stamps) stamps_.push_back(line.time);
    if (stamps_.size() == enough_stamps) unit = unit_of_step(typical_step(stamps_)).seconds;
  }
  if (unit > 0) frame.times = {line.time_is_clock ? unwound_(line.time) : line.time * unit};
}

}  // namespace skelkern
