#include "open/arrays/array_rules.hpp"

#include "base/fail.hpp"
#include "open/arrays/picture_place.hpp"
#include "open/habits.hpp"

namespace skelkern {

ArrayOptions array_options_for(const LayoutPtr& layout, const InputHabits& trained,
                               ReadOptions given) {
  given.window = "none";
  return {options_for(*layout, trained, std::move(given)), layout};
}

Coordinates coordinates_of(const Model& model) {
  const auto picture = habit(model.habits(), habits::picture);
  if (picture.empty()) return Coordinates::space;
  return picture == "pixels" ? Coordinates::pixels : Coordinates::picture_shares;
}

ReadOptions options_as_tracked(const ArrayOptions& options) {
  ReadOptions given = options.reading;
  const std::string form(habit(given.habits, habits::form));
  if (form != form_of_arrays) given.habits.erase("layout");  // it may describe a table's columns
  given.habits.erase("format");
  ReadOptions tracked = with_habits_of_form(std::move(given), form);
  tracked.window.clear();
  return tracked;
}

ReadOptions options_when_upright(ReadOptions tracked) {
  tracked.up = "y";
  tracked.units = "m";
  tracked.picture_size.clear();
  tracked.mirror = false;
  tracked.habits.erase(habits::handed);
  return tracked;
}

LayoutOption layout_of_arrays(const ArrayOptions& options, const ReadOptions& reading) {
  const bool asked = !options.reading.layout.empty();
  if (asked || !options.layout)
    return load_layout_option(reading.layout, reading.encoding, LayoutSource::user);
  if (reading.layout.find('\n') != std::string::npos)  // it may give the order of a joint's values
    return load_layout_option(reading.layout, reading.encoding, LayoutSource::training);
  return {.file = {options.layout, LayoutChooser().usual_space(*options.layout)}};
}

bool are_upright(std::span<const Clip> sample, const Space& space, const ArrayOptions& options) {
  constexpr double plainly = 0.6;
  const ReadOptions& given = options.reading;
  if (!given.up.empty() || !given.units.empty() || !given.picture_size.empty() || given.mirror)
    return false;
  if (options.source) return true;
  Posture posture;
  PicturePlace place;
  for (const Clip& clip : sample) {
    posture.add(Posture(clip));
    place.add(clip);
  }
  const InputHabits& trained = given.habits;
  std::string_view tracked_up = habit(trained, habits::usual_up);
  if (tracked_up.empty()) tracked_up = space.up.empty() ? space.usual_up : space.up;
  if (!trained.contains(habits::joints)) return tracked_up == "-y" && place.is_turned();

  if (!tracked_up.empty() && tracked_up != "y" && !trained.contains(habits::lies_down)) {
    if (posture.along(tracked_up) > plainly) return false;
    if (posture.along("y") > plainly) return true;
  }
  if (trained.contains(habits::picture) && tracked_up == "-y" &&
      (place.is_turned() || place.is_as_tracked()))
    return place.is_turned();
  return trained.contains(habits::arrays);
}

void check_shape(std::span<const std::size_t> shape, std::size_t values, std::string_view where) {
  double size = 1;
  for (const std::size_t length : shape) size *= static_cast<double>(length);
  if (size != static_cast<double>(values))
    fail("{}: {} values, but its shape gives {}", where, values, size);
}

}  // namespace skelkern
