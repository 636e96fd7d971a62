#include <algorithm>

#include "output/console.hpp"
#include "output/table.hpp"
#include "results/event_text.hpp"

namespace skelkern::cli {

void print_events(std::span<const Event> events, bool json, Spotting spotting) {
  for (const Event& event : events) {
    if (!json) {
      auto line = fmt::format("{:>7} {:>7}  {:<20} {:.3f}{}{}", event.start,
                              event.begins ? "begins" : std::to_string(event.end), event.label,
                              event.score, event.recording.empty() ? "" : "  ", event.recording);
      std::ranges::replace(line, '\n', ' ');  // an event is one line, whatever its label holds
      write_line(line);
      continue;
    }
    Json line = {{"start", event.start}};
    line[event.begins ? "begins" : "end"] = event.begins ? Json(true) : Json(event.end);
    line["label"] = event.label;
    line["score"] = event.score;
    if (spotting != Spotting::offline) line["reported"] = event.reported;
    if (!event.recording.empty()) line["recording"] = event.recording;
    print_json_line(line);
  }
}

Json::array_t bout_summary_json(std::span<const Segmentation> found) {
  Json::array_t rows;
  for (const Segmentation& one : found) {
    for (const BoutSummary& own : summarise_bouts(one)) {
      const double bouts = own.bouts > 0 ? static_cast<double>(own.bouts) : NAN;
      rows.push_back({{"recording", one.recording.clip.name},
                      {"label", own.label},
                      {"bouts", own.bouts},
                      {"total_frames", own.frames},
                      {"mean_frames", own.frames / bouts},
                      {"frames_to_first", own.frames_to_first},
                      {"total_seconds", own.seconds},
                      {"mean_seconds", own.seconds / bouts},
                      {"seconds_to_first", own.seconds_to_first}});
    }
  }
  return rows;
}

void print_bout_summary(std::span<const Segmentation> found) {
  Table table("llrrrr", {"recording", "class", "bouts", "total", "mean", "first after"});
  for (const Segmentation& one : found) {
    const auto length = [](double frames, double seconds) {
      return std::isnan(frames)    ? ""
             : std::isnan(seconds) ? fmt::format("{:.0f} frames", frames)
                                   : fmt::format("{:.1f} s", seconds);
    };
    for (const BoutSummary& own : summarise_bouts(one)) {
      const double bouts = own.bouts > 0 ? static_cast<double>(own.bouts) : NAN;
      table.add({one.recording.clip.name, own.label, with_commas(own.bouts),
                 length(own.frames, own.seconds), length(own.frames / bouts, own.seconds / bouts),
                 length(own.frames_to_first, own.seconds_to_first)});
    }
  }
  table.print();
}

}  // namespace skelkern::cli
