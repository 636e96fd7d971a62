#include "live/json_frames.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "input/limits.hpp"
#include "reading/gaps.hpp"
#include "tables/clock.hpp"
#include "text/words.hpp"

namespace skelkern {
namespace {

float line_coordinate(double value) {
  if (std::abs(value) > limits::coordinate) fail("the value {} is out of range", value);
  return static_cast<float>(value);
}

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
      space_(usual_space(*layout_, rules_.layouts.given())),
      up_(rules_.up != nullptr || space_.up.empty() ? rules_.up : &up_axis(space_.up)) {
  if (up_ != nullptr) check_up_axis(*up_, *layout_);
}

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
      frame.scores[score - layout_->scores.begin()] = line_coordinate(value);
  }
  frame.name = line.clip;
  frame.frame_numbers = {std::isnan(line.frame) ? next_number_ : std::llround(line.frame)};
  mask_zeros(frame);
  set_upright(frame);
  set_time(line, frame);
  next_number_ = frame.frame_numbers[0] + 1;
  return frame;
}

void JsonFrames::split_flat(LineBody& body) const {
  const LayoutPtr& given = rules_.layouts.given().layout;
  const std::size_t joints = (given ? given : layout_)->joints.size();
  const std::size_t each = body.flat.size() / joints;
  if (body.flat.size() % joints != 0 || each < 2 || each > 4) {
    fail("a list of {} numbers; expected {} for each of {} joints, or --layout", body.flat.size(),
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
  const double metres = rules_.metres > 0 ? rules_.metres : space_.metres > 0 ? space_.metres : 1;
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
    for (std::size_t axis = 0; axis < axes; ++axis)
      point[axis] = line_coordinate(values[axis] * metres);
  }
}

// With no later frames to go by, the first body decides.
void JsonFrames::set_upright(Clip& frame) {
  if (up_ != nullptr) return turn_upright(frame, *up_);
  const Posture posture(frame);
  const UpAxis* up = posture.judge(space_.usual_up, layout_->axes).up;
  if (up == nullptr) fail("the body does not show which axis points up; give --up");
  if (posture.seen()) up_ = up;
  turn_upright(frame, *up);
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
  if (unit > 0) frame.times = {line.time * unit};
}

}  // namespace skelkern
