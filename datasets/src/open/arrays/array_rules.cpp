#include "open/arrays/array_rules.hpp"

#include "base/fail.hpp"
#include "open/arrays/joint_heights.hpp"
#include "open/arrays/picture_place.hpp"
#include "open/habits.hpp"

namespace skelkern {
namespace {

PicturePlace place_of(std::span<const Clip> sample) {
  PicturePlace place;
  for (const Clip& clip : sample) place.add(clip);
  return place;
}

// By the bodies, by their place in the picture, or by the joints that were on top in training.
std::optional<bool> shown_upright(std::span<const Clip> sample, std::string_view tracked_up,
                                  const InputHabits& trained) {
  constexpr double plainly = 0.6;
  Posture posture;
  for (const Clip& clip : sample) posture.add(Posture(clip));
  if (!trained.contains(habits::lies_down)) {
    if (posture.along(tracked_up) > plainly) return false;
    if (posture.along("y") > plainly) return true;
  }
  if (tracked_up != "-y") return std::nullopt;
  const PicturePlace place = place_of(sample);
  if (trained.contains(habits::picture) && (place.is_turned() || place.is_as_tracked()))
    return place.is_turned();
  const auto top = sample.front().layout->find(habit(trained, habits::top));
  const auto bottom = sample.front().layout->find(habit(trained, habits::bottom));
  const double share = top && bottom ? share_upright(sample, *top, *bottom) : NAN;
  return share > plainly || share < 1 - plainly ? std::optional(share > plainly) : std::nullopt;
}

}  // namespace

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

bool are_upright(std::span<const Clip> sample, const Space& space, const ReadOptions& given) {
  if (!given.up.empty() || !given.units.empty() || !given.picture_size.empty() || given.mirror)
    return false;
  const InputHabits& trained = given.habits;
  std::string_view tracked_up = habit(trained, habits::usual_up);
  if (tracked_up.empty()) tracked_up = space.up.empty() ? space.usual_up : space.up;
  if (!trained.contains(habits::joints)) return tracked_up == "-y" && place_of(sample).is_turned();
  const bool turns = !tracked_up.empty() && tracked_up != "y";
  if (const auto shown = turns ? shown_upright(sample, tracked_up, trained) : std::nullopt)
    return *shown;
  if (turns && trained.contains(habits::usual_up) && habit(trained, habits::arrays) == "clips") {
    fail(
        "the model learnt from clips that were turned upright, and these arrays do not show "
        "whether they have been; give ‹up={}› if they are as the tracker gave them, or else ‹up=y›",
        tracked_up);
  }
  return trained.contains(habits::arrays);
}

void check_shape(std::span<const std::size_t> shape, std::size_t values, std::string_view where) {
  double size = 1;
  for (const std::size_t length : shape) size *= static_cast<double>(length);
  if (size != static_cast<double>(values))
    fail("{}: {} values, but its shape gives {}", where, values, size);
}

}  // namespace skelkern
