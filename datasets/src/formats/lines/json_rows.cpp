#include <algorithm>

#include "base/fail.hpp"
#include "codecs/text/words.hpp"
#include "formats/lines/json_line.hpp"
#include "layouts/numbered_joints.hpp"

namespace skelkern {

FrameRow JsonRows::read(JsonLine line) {
  Clip& frame = line.row.bodies =
      Clip(layout_, std::max(static_cast<int>(line.bodies.size()), 1), 1);
  for (std::size_t person = 0; person < line.bodies.size(); ++person)
    place_body(std::move(line.bodies[person]), static_cast<int>(person), frame);
  for (const auto& [name, value] : line.others) {
    const auto score = std::ranges::find(layout_->scores, name);
    if (score != layout_->scores.end())
      frame.scores[score - layout_->scores.begin()] = static_cast<float>(value);
  }
  return std::move(line.row);
}

void JsonRows::split_flat(LineBody& body) const {
  const LayoutPtr& given = layouts_.given().layout;
  const std::size_t joints = (given ? given : layout_)->joints.size();
  constexpr std::size_t pose_joints = 33;  // beside hands, only these have a visibility
  if (joints > pose_joints && body.flat.size() == 3 * joints + pose_joints)
    return body.split_flat(3, pose_joints);
  const std::size_t each = body.flat.size() / joints;
  if (body.flat.size() % joints != 0 || each < 2 || each > 4) {
    fail("a list of {} numbers; expected {} for each of {} joints, or ‹layout›", body.flat.size(),
         layout_->axes, joints);
  }
  body.split_flat(each);
}

const std::vector<int>& JsonRows::places_of(const LineBody& body) {
  std::vector<std::string> names(body.joints.size());
  std::ranges::transform(body.joints, names.begin(), &LineJoint::name);
  if (names == names_) return places_;
  std::vector<std::string> own = names;
  if (names[0].empty() && !layouts_.given().layout && names.size() == layout_->joints.size()) {
    own = layout_->joints;
  } else if (names[0].empty() || (as_numbered(names) && !layout_->find(names[0]))) {
    const auto map = names[0].empty()
                         ? layouts_.by_count(names.size(), layout_->axes, "the list", layout_->name)
                         : layouts_.by_names(names, layout_->axes, "the list");
    for (std::size_t i = 0; i < own.size(); ++i)
      own[i] = map.places[i] < 0 ? "" : map.layout->joints[map.places[i]];
  }
  auto places = match_names(own, *layout_);
  if (*std::ranges::max_element(places) < 0) {
    fail("{} joints such as {}, but the layout is {}, with {} such as {}", own.size(),
         excerpt(own[0]), layout_->name, layout_->size(), excerpt(layout_->joints[0]));
  }
  names_ = std::move(names);
  return places_ = std::move(places);
}

void JsonRows::place_body(LineBody body, int person, Clip& frame) {
  if (!body.flat.empty()) split_flat(body);
  const auto is_null = [](const LineJoint& joint) { return joint.values.empty(); };
  if (std::ranges::all_of(body.joints, is_null)) return;
  const auto& places = places_of(body);
  const std::size_t axes = layout_->axes;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto& values = body.joints[i].values;
    const double confidence = body.joints[i].confidence;
    if (places[i] < 0 || values.empty()) continue;
    if (values.size() < axes) {
      fail("{} has {} coordinates; the model needs {}", layout_->joints[places[i]], values.size(),
           axes);
    }
    const bool ends_in_confidence = std::isnan(confidence) && values.size() > axes;
    if (const double rating = ends_in_confidence ? values.back() : confidence; !std::isnan(rating))
      frame.confidence(person, 0, places[i]) = static_cast<float>(rating);
    const auto point = frame.point(person, 0, places[i]);
    for (std::size_t axis = 0; axis < axes; ++axis) point[axis] = static_cast<float>(values[axis]);
  }
}

}  // namespace skelkern
