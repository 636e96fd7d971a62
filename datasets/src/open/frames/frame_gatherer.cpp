#include "open/frames/frame_gatherer.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include <array>
#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "formats/tables/table.hpp"

namespace skelkern {
namespace {

// A hash, since a pipe may bring new ids for ever. -1 if the row does not name its body.
int id_of(const FrameRow& row) {
  for (const Role role : {Role::body, Role::person, Role::part}) {
    if (const auto text = row.texts.find(role); text != row.texts.end())
      return static_cast<int>(std::hash<std::string>{}(text->second) % INT_MAX);
  }
  return -1;
}

std::array<std::string, 3> take_of(FrameRow& row) {
  return {row.texts[Role::clip], row.texts[Role::recording], row.texts[Role::subject]};
}

}  // namespace

FrameGatherer::FrameGatherer(const ReadingRules& rules, const Space& space, const Layout& layout)
    : normaliser_(rules, space, layout) {
  if (const UpAxis* up = rules.stated_up(space)) check_up_axis(*up, layout);
}

std::optional<Clip> FrameGatherer::add(FrameRow row) {
  const bool known = std::ranges::count(rows_, id_of(row), id_of) > 0;
  const bool repeat = known && !lies_apart(row);
  if (!rows_.empty() && take_of(row) == take_of(rows_.front()) &&
      in_frame_of(rows_.front(), row, known, repeat)) {
    if (repeat) {
      check_is_copy(row);
      return std::nullopt;
    }
    check_limit("a frame", rows_.size() + 1, limits::people, "people or more");
    rows_.push_back(std::move(row));
    row_a_body_ = true;
    return std::nullopt;
  }
  row_a_body_ = row_a_body_ || id_of(row) >= 0;
  std::vector<FrameRow> before = std::exchange(rows_, {std::move(row)});
  if (std::exchange(pending_, row_a_body_)) return frame_of(before);
  return row_a_body_ ? std::nullopt : std::optional(frame_of(rows_));
}

std::optional<Clip> FrameGatherer::finish() {
  return std::exchange(pending_, false) ? std::optional(frame_of(rows_)) : std::nullopt;
}

bool FrameGatherer::lies_apart(const FrameRow& row) const {
  return std::ranges::all_of(rows_, [&](const FrameRow& other) {
    return lie_apart(other.bodies.pose(0, 0), row.bodies.pose(0, 0), row.bodies.layout->axes);
  });
}

void FrameGatherer::check_is_copy(const FrameRow& row) const {
  const auto is_same = [&](const FrameRow& other) {
    return std::ranges::equal(other.bodies.coordinates, row.bodies.coordinates,
                              [](float a, float b) { return !std::islessgreater(a, b); });
  };
  if (std::ranges::none_of(rows_, is_same))
    fail("frame {} comes twice; {}", row.frame, advice_on_repeats);
}

Clip FrameGatherer::frame_of(std::vector<FrameRow>& rows) {
  std::vector<int> ids;
  for (const FrameRow& row : rows) {
    for (int body = 0; body < row.bodies.people; ++body)
      ids.push_back(row.bodies.people == 1 ? id_of(row) : row.placed ? body : -1);
  }
  FrameRow& first = rows.front();
  Clip frame(first.bodies.layout, static_cast<int>(ids.size()), 1);
  int person = 0;
  for (const FrameRow& row : rows) {
    for (int body = 0; body < row.bodies.people; ++body)
      frame.set_pose(person++, 0, row.bodies, body, 0);
  }
  frame.scores = rows.back().bodies.scores;
  frame.name = first.texts[first.texts[Role::clip].empty() ? Role::recording : Role::clip];
  frame.subject = first.texts[Role::subject];
  frame.recording = first.texts[Role::recording];
  frame.label = first.texts[Role::label];
  frame.frame_numbers = {std::isnan(first.frame) ? next_number_ : std::llround(first.frame)};
  next_number_ = frame.frame_numbers[0] + 1;
  if (const double time = seconds(first); !std::isnan(time)) frame.times = {time};
  return normaliser_.next(std::move(frame), ids);
}

// NaN until the steps have shown the unit.
double FrameGatherer::seconds(const FrameRow& row) {
  constexpr std::size_t enough_stamps = 8;
  if (std::isnan(row.time)) return NAN;
  if (row.time_is_clock) return unwound_(row.time);
  double unit = row.time_unit;
  if (unit == 0 && stamps_.size() < enough_stamps) stamps_.push_back(row.time);
  if (unit == 0 && stamps_.size() == enough_stamps)
    unit = unit_of_step(typical_step(stamps_)).seconds;
  return unit > 0 ? row.time * unit : NAN;
}

}  // namespace skelkern
