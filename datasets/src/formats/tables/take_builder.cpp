#include <algorithm>
#include <cmath>
#include <set>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/clock.hpp"
#include "formats/tables/table.hpp"

namespace skelkern {
namespace {

class TakeBuilder {
 public:
  TakeBuilder(const Table& table, const TableContext& context, Sink& sink)
      : table_(table), context_(context), sink_(sink) {}

  Recording build(Take take) {
    if (!std::isnan(take.front()->frame)) {
      std::stable_sort(take.begin(), take.end(),
                       [](auto* a, auto* b) { return a->frame < b->frame; });
    }
    const auto cells = lay_out(take);
    Recording recording{
        bounded_clip(context_.shown, table_.columns.map.layout, bodies_.size(), leaders_.size())};
    Clip& clip = recording.clip;
    const std::size_t width = clip.layout->joints.size() * clip.layout->axes;
    const std::size_t scores = clip.layout->scores.size();
    for (const auto& [sample, body, frame] : cells) {
      const float* values = &table_.values[sample->offset];
      std::copy_n(values, width, clip.point(body, frame, 0).data());
      std::copy_n(values + width, scores, clip.scores.data() + frame * scores);
    }
    for (const Sample* leader : leaders_) {
      if (!std::isnan(leader->frame)) clip.frame_numbers.push_back(std::llround(leader->frame));
    }
    set_times(clip);
    set_labels(recording);
    clip.subject = table_.texts[take.front()->subject];
    clip.recording = table_.texts[take.front()->recording];
    return recording;
  }

 private:
  struct Cell {
    const Sample* sample = nullptr;
    int body = 0;
    int frame = 0;
  };

  std::vector<Cell> lay_out(const Take& take) {
    std::vector<Cell> cells;
    std::vector<const Sample*> repeats;
    std::set<int> in_frame;

    for (const Sample* sample : take) {
      const bool numbered = !std::isnan(sample->frame);
      const bool joins =
          !leaders_.empty() &&
          (numbered ? sample->frame == leaders_.back()->frame
                    : !in_frame.contains(sample->body) &&
                          (std::isnan(sample->time) || sample->time == leaders_.back()->time));
      if (!joins) {
        leaders_.push_back(sample);
        labels_.push_back(0);
        in_frame.clear();
      }
      if (labels_.back() == 0) labels_.back() = sample->label;
      if (!in_frame.insert(sample->body).second) {
        repeats.push_back(sample);
        continue;
      }
      const int body =
          bodies_.emplace(sample->body, static_cast<int>(bodies_.size())).first->second;
      cells.push_back({sample, body, static_cast<int>(leaders_.size()) - 1});
    }
    if (!repeats.empty()) report_repeats(*repeats.front(), repeats.size(), take.size());
    return cells;
  }

  void report_repeats(const Sample& first, std::size_t repeats, std::size_t rows) {
    const auto place =
        fmt::format("{}:{}: frame {} comes twice", context_.shown, first.line, first.frame);
    if (3 * repeats > rows) {
      fail(
          "{}, as do many; if the rows are of several people or clips, name the column that tells "
          "them apart with ‹columns=body=NAME› or ‹columns=clip=NAME›",
          place);
    }
    sink_.warn(
        fmt::format("{}; the first row of each frame is kept, and {} left out", place, repeats));
  }

  void set_times(Clip& clip) {
    const int column = table_.columns.roles.find(Role::time);
    if (column < 0) return;
    std::vector<double> stamps;
    for (const Sample* leader : leaders_) {
      if (!std::isnan(leader->time)) {
        stamps.push_back(stamps.empty() ? leader->time : std::max(leader->time, stamps.back()));
      } else if (!table_.columns.own_form) {
        return sink_.warn(
            fmt::format("{}:{}: {} is not a time, so the times are not used; ‹rate› can stand in",
                        context_.shown, leader->line, table_.columns.title(column)));
      } else {
        return;
      }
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
        "as "
        "time_s={} or time_ms={}",
        context_.shown, table_.columns.title(column), 1 / step, column + 1, column + 1);
  }

  // Rows with no label are background.
  void set_labels(Recording& recording) {
    Clip& clip = recording.clip;
    for (int frame = 0; frame < clip.frames; ++frame) {
      const int label = labels_[frame];
      if (label == 0) continue;
      if (frame == 0 || label != labels_[frame - 1]) {
        recording.spans.push_back({table_.texts[label], clip.frame_number(frame)});
      }
      recording.spans.back().end = clip.frame_number(frame);
    }
    if (recording.spans.size() == 1 && labels_.front() != 0 && labels_.back() != 0) {
      clip.label = recording.spans.front().label;
      recording.spans.clear();
    }
  }

  const Table& table_;
  const TableContext& context_;
  Sink& sink_;
  std::map<int, int> bodies_;
  std::vector<const Sample*> leaders_;  // the first sample of each frame
  std::vector<int> labels_;             // of each frame, from any of its bodies
};

}  // namespace

Recording build_recording(const Table& table, Take take, const TableContext& context, Sink& sink) {
  return TakeBuilder(table, context, sink).build(std::move(take));
}

}  // namespace skelkern
