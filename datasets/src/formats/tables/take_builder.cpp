#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/clock.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "formats/tables/table.hpp"
#include "skeleton/tracking/tracker.hpp"

namespace skelkern {
namespace {

class TakeBuilder {
 public:
  TakeBuilder(const Table& table, const TableContext& context, Sink& sink)
      : table_(table), context_(context), sink_(sink) {}

  Footage build(Take take) {
    if (!std::isnan(take.front()->frame)) std::ranges::stable_sort(take, {}, &Sample::frame);
    const TableColumns& columns = table_.columns;
    footage_.space = columns.full_space();
    lay_out(take);
    Clip& clip = footage_.recording.clip;
    clip = bounded_clip(context_.shown, columns.map.layout, 1, leaders_.size());
    if (kept_.size() == leaders_.size()) {
      footage_.sightings.clear();
    } else {
      footage_.bodies = Clip(clip.layout, 1, static_cast<int>(kept_.size()));
    }
    Clip& bodies = footage_.sightings.empty() ? clip : footage_.bodies;
    const std::size_t width = columns.pose_width();
    for (int body = 0; body < bodies.frames; ++body)
      columns.unpack({&table_.values[kept_[body]->offset], width}, bodies, 0, body);

    for (const Sample* leader : leaders_) {
      if (!std::isnan(leader->frame)) clip.frame_numbers.push_back(std::llround(leader->frame));
    }
    set_times(clip);
    const auto background = std::ranges::find(take, 0, &Sample::span);
    clip.subject = table_.texts[(background == take.end() ? take.front() : *background)->subject];
    clip.recording = table_.texts[take.front()->recording];
    set_labels(footage_.recording);
    return std::move(footage_);
  }

 private:
  std::span<const float> pose_of(const Sample* sample) const {
    const Layout& layout = *table_.columns.map.layout;
    return {&table_.values[sample->offset], layout.joints.size() * layout.axes};
  }

  void lay_out(const Take& take) {
    std::vector<const Sample*> repeats;
    std::size_t first_in_frame = 0;
    for (const Sample* sample : take) {
      auto in_frame = std::span(kept_).subspan(first_in_frame);
      bool known = std::ranges::count(in_frame, sample->body, &Sample::body) > 0;
      bool repeat = known && !std::ranges::all_of(in_frame, [&](const Sample* other) {
                      return lie_apart(pose_of(other), pose_of(sample), table_.columns.axes);
                    });
      if (leaders_.empty() || !in_frame_of(*leaders_.back(), *sample, known, repeat)) {
        leaders_.push_back(sample);
        first_in_frame = kept_.size();
        known = repeat = false;
      }
      const int frame = static_cast<int>(leaders_.size()) - 1;
      const bool has_label = !marks_.empty() && marks_.back().second == frame;
      if (sample->span != 0 || (sample->label != 0 && !has_label))
        marks_.emplace_back(sample, frame);
      if (repeat) {
        if (sample->span == 0) repeats.push_back(sample);  // else it is where two spans overlap
        continue;
      }
      check_limit(context_.shown, kept_.size() + 1 - first_in_frame, limits::people,
                  "people or more");
      kept_.push_back(sample);
      footage_.sightings.push_back({frame, known || table_.bodies_are_ranks ? -1 : sample->body});
    }
    if (!repeats.empty()) report_repeats(*repeats.front(), repeats.size(), take.size());
  }

  void report_repeats(const Sample& first, std::size_t repeats, std::size_t rows) {
    const auto place =
        fmt::format("{}:{}: frame {} comes twice", context_.shown, first.line, first.frame);
    if (3 * repeats > rows) fail("{}, as do many; {}", place, advice_on_repeats);
    sink_.warn(
        fmt::format("{}; the first row of each frame is kept, and {} left out", place, repeats));
  }

  void set_times(Clip& clip) {
    const int column = table_.columns.roles.find(Role::time);
    if (column < 0) return set_steady_times(clip, table_.columns.rate, 1);
    std::vector<double> stamps;
    for (const Sample* leader : leaders_) {
      if (std::isnan(leader->time)) {
        if (table_.columns.own_form) return;
        return sink_.warn(
            fmt::format("{}:{}: {} is not a time, so the times are not used; ‹rate› can stand in",
                        context_.shown, leader->line, table_.columns.title(column)));
      }
      stamps.push_back(stamps.empty() ? leader->time : std::max(leader->time, stamps.back()));
    }
    double seconds = table_.time_is_clock ? 1 : table_.columns.roles[column].seconds;
    const bool stated = seconds != 0;
    if (!stated) {
      const TimeUnit unit = unit_of_step(typical_step(stamps));
      seconds = unit.seconds;
      if (seconds > 0)
        sink_.note("times",
                   fmt::format("in {}, judged from their steps; ‹rate› overrides", unit.name));
    }
    if (seconds <= 0) return;
    for (const double stamp : stamps) clip.times.push_back(stamp * seconds);
    check_rate(clip, column, stated);
  }

  // A high-speed camera is believed if the heading gives the unit, up to a point.
  void check_rate(const Clip& clip, int column, bool stated) const {
    const double step = typical_step(clip.times);
    if (step == 0 || step * (stated ? 10'000 : 1200) >= 1 || clip.frames < 5 ||
        context_.options.rate > 0 || table_.columns.own_form || context_.options.stills) {
      return;
    }
    fail(
        "{}: {} would make {:.0f} frames a second; give ‹rate›, or its unit with ‹columns›, such "
        "as time_s={} or time_ms={}",
        context_.shown, table_.columns.title(column), 1 / step, column + 1, column + 1);
  }

  // A span is a run of frames under one label, and rows with none are background.
  void set_labels(Recording& recording) const {
    Clip& clip = recording.clip;
    auto& spans = recording.spans;
    std::map<std::tuple<int, std::string_view, int>, std::size_t> latest;
    for (const auto& [sample, frame] : marks_) {
      for (const auto label : split(table_.texts[sample->label], between_labels[0])) {
        const auto [open, added] = latest.try_emplace({sample->span, label, sample->subject});
        if (added || spans[open->second].end < clip.frame_number(std::max(frame - 1, 0))) {
          open->second = spans.size();
          const std::string& subject = table_.texts[sample->subject];
          spans.push_back({std::string(label), clip.frame_number(frame), 0,
                           subject == clip.subject ? "" : subject});
        }
        spans[open->second].end = clip.frame_number(frame);
      }
    }
    if (spans.size() == 1 && marks_.size() == leaders_.size() && marks_.front().first->span == 0) {
      clip.label = spans.front().label;
      spans.clear();
    }
  }

  const Table& table_;
  const TableContext& context_;
  Sink& sink_;
  Footage footage_;
  std::vector<const Sample*> kept_;                   // one for each sighting
  std::vector<const Sample*> leaders_;                // the first sample of each frame
  std::vector<std::pair<const Sample*, int>> marks_;  // labelled samples, with their frames
};

}  // namespace

Footage build_footage(const Table& table, Take take, const TableContext& context, Sink& sink) {
  return TakeBuilder(table, context, sink).build(std::move(take));
}

}  // namespace skelkern
