#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "formats/arrays/array_axes.hpp"
#include "formats/arrays/bare_numbers.hpp"
#include "open/arrays/array_rules.hpp"
#include "open/frames/normaliser.hpp"
#include "open/habits.hpp"
#include "skelkern/conform.hpp"

namespace skelkern {
namespace {

constexpr const char* the_frame = "the frame";

BareNumbers numbers_of_frame(const FrameArray& frame) {
  const auto& shape = frame.shape;
  check_shape(shape, frame.values.size(), the_frame);
  const bool flat = shape.size() == 1;
  if (shape.empty() || shape.size() > 3 || (!flat && !ends_in_joints(shape))) {
    fail("a frame of shape ({}); expected joints × axes, or people × joints × axes",
         fmt::join(shape, ", "));
  }
  const std::size_t people = shape.size() == 3 ? shape[0] : 1;
  check_limit(the_frame, people, limits::people, "people");
  if (!frame.ids.empty() && frame.ids.size() != people)
    fail("the frame has {} people, but {} ids", people, frame.ids.size());
  return {.values = frame.values,
          .people = people,
          .frames = 1,
          .width = frame.values.size() / people,
          .per_joint = flat ? 0 : shape.back()};
}

// The same row, but leading to the joints of `layout` by their names.
FlatRow row_into(const LayoutPtr& layout, FlatRow row) {
  const Layout& own = *row.map.layout;
  const auto places = match_names(own.joints, *layout);
  if (own.axes < layout->axes || std::ranges::max(places) < 0) {
    fail("the frame has {} joints in {}-D ({}), but the model has {} in {}-D ({})", own.size(),
         own.axes, own.name, layout->size(), layout->axes, layout->name);
  }
  for (int& place : row.map.places) place = place < 0 ? place : places[place];
  row.map.layout = layout;
  return row;
}

// As in a pipe, the pace of frames is their own.
ReadOptions options_for_frames(const ArrayOptions& options) {
  ReadOptions tracked = options_as_tracked(options);
  tracked.rate = options.reading.rate;
  tracked.habits.erase(habits::usual_rate);
  return tracked;
}

}  // namespace

class FrameArrays::State {
 public:
  explicit State(ArrayOptions options)
      : options_(std::move(options)),
        tracked_(options_for_frames(options_), {},
                 layout_of_arrays(options_, options_for_frames(options_))),
        upright_(options_when_upright(tracked_.options), {}, {}) {
    if (tracked_.up != nullptr) check_up_axis(*tracked_.up, *options_.layout);
  }

  Clip next(const FrameArray& frame, std::optional<std::int64_t> number,
            std::optional<double> time) {
    Clip bodies(options_.layout, 1, 1);
    if (!frame.values.empty()) {
      const BareNumbers numbers = numbers_of_frame(frame);
      const FlatRow& row = row_for(numbers, frame.layout);
      bodies = clip_of_numbers(numbers, row, the_frame);
      const auto is_seen = [](float value) { return std::abs(value) > 0; };
      if (!normaliser_ && std::ranges::any_of(bodies.coordinates, is_seen))
        start(bodies, tracked_.layouts.completed(row.map.space), frame.layout.empty());
    }
    if (!normaliser_) return stamped(Clip(options_.layout, 1, 1), number, time);
    std::vector<int> ids = frame.values.empty() ? std::vector<int>() : frame.ids;
    ids.resize(bodies.people, -1);
    return stamped(normaliser_->next(std::move(bodies), ids), number, time);
  }

  Clip stamped(Clip frame, std::optional<std::int64_t> number, std::optional<double> time) {
    constexpr double largest = 1e15;
    if (number && std::abs(static_cast<double>(*number)) > largest)
      fail("the frame number {} is out of range", *number);
    if (time && !(std::abs(*time) < largest)) fail("the time is {}; expected seconds", *time);
    frame.name.clear();
    frame.frame_numbers = {number.value_or(next_number_)};
    next_number_ = frame.frame_numbers[0] + 1;
    frame.times.assign(time ? 1 : 0, time.value_or(0));
    tracked_.set_times(frame);
    return frame;
  }

  void restart() {
    normaliser_.reset();
    next_number_ = 0;
  }

 private:
  // With no later frames to go by, the first body decides.
  void start(const Clip& bodies, Space space, bool may_be_upright) {
    space.finished = may_be_upright && are_upright({&bodies, 1}, space, options_.reading);
    normaliser_.emplace(space.finished ? upright_ : tracked_, space, *options_.layout);
  }

  const FlatRow& row_for(const BareNumbers& numbers, const std::string& known) {
    // One frame says too little of a third value, so the model's axes decide.
    const bool rated = numbers.per_joint == 3 && options_.layout->axes == 2;
    const std::tuple kind{known, numbers.width, numbers.per_joint};
    if (kind == kind_) return row_;
    const LayoutChooser named(load_layout_option(known, {}, LayoutSource::user));
    const LayoutChooser& layouts = known.empty() ? tracked_.layouts : named;
    BareNumbers read = numbers;
    FlatRow row = rated && layouts.given().values.empty()
                      ? row_of_letters(layouts.by_count(numbers.width / 3, 2, the_frame), "xyc")
                      : understand_row(read, layouts, the_frame);
    if (read.width != numbers.width)
      fail("the frame has several people in a row; give them an axis of their own");
    row_ = row_into(options_.layout, std::move(row));
    kind_ = kind;
    return row_;
  }

  ArrayOptions options_;
  ReadingRules tracked_;
  ReadingRules upright_;
  std::tuple<std::string, std::size_t, std::size_t> kind_;  // of the frames for which `row_` holds
  FlatRow row_;
  std::optional<Normaliser> normaliser_;
  std::int64_t next_number_ = 0;
};

FrameArrays::FrameArrays(const Model& model, const ReadOptions& options)
    : state_(std::make_unique<State>(array_options_for(model.layout(), model.habits(), options))) {}
FrameArrays::FrameArrays(FrameArrays&&) noexcept = default;
FrameArrays& FrameArrays::operator=(FrameArrays&&) noexcept = default;
FrameArrays::~FrameArrays() = default;

Clip FrameArrays::next(const FrameArray& frame, std::optional<std::int64_t> number,
                       std::optional<double> time) {
  return state_->next(frame, number, time);
}

Clip FrameArrays::next(Clip frame, std::optional<std::int64_t> number, std::optional<double> time) {
  check_clip(frame);
  if (frame.frames != 1) fail("{} frames at once; expected one", frame.frames);
  return state_->stamped(std::move(frame), number, time);
}

void FrameArrays::restart() { state_->restart(); }

}  // namespace skelkern
