#include "base/places.hpp"
#include "skelkern/events.hpp"

namespace skelkern {

std::vector<BoutSummary> summarise_bouts(const Segmentation& found) {
  const Clip& clip = found.recording.clip;
  // A frame lasts until the next, and the last as long as they usually do.
  const auto seconds_to = [&](int frame) {
    if (clip.times.size() < 2) return std::nan("");
    const double length = clip.times.back() - clip.times.front();
    return frame < clip.frames ? clip.times[frame] - clip.times.front()
                               : length * clip.frames / (clip.frames - 1);
  };
  return each_of(found.classes, [&](const std::string& label) {
    BoutSummary summary{label, 0, 0, seconds_to(0), NAN, NAN};
    for (const Event& event : found.events) {
      if (event.begins || event.label != label) continue;
      const double start = seconds_to(clip.frames_before(event.start));
      summary.frames += static_cast<double>(event.end - event.start + 1);
      summary.seconds += seconds_to(clip.frames_before(event.end + 1)) - start;
      if (++summary.bouts > 1) continue;
      summary.frames_to_first = static_cast<double>(event.start - clip.frame_number(0));
      summary.seconds_to_first = start;
    }
    return summary;
  });
}

}  // namespace skelkern
