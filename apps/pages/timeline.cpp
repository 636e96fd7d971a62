#include <set>

#include "pages/motion.hpp"
#include "pages/page.hpp"
#include "pages/timeline.hpp"
#include "skelkern/resources.hpp"

namespace skelkern::pages {
namespace {

using cli::Json;

// columns × classes, a byte each: the highest score among the frames of a column.
std::string score_levels(const Segmentation& found, std::size_t columns) {
  const std::size_t classes = found.classes.size();
  const std::size_t frames = found.recording.clip.frames;
  std::vector<std::uint8_t> levels(columns * classes);
  for (std::size_t at = 0; at < found.scores.size(); ++at) {
    std::uint8_t& level = levels[at / classes * columns / frames * classes + at % classes];
    level = std::max(level, static_cast<std::uint8_t>(255 * found.scores[at]));
  }
  return to_base64(levels);
}

// Spans and events are placed by their frames' places, and named by their numbers.
Json recording_json(const Segmentation& found, std::size_t most_columns) {
  const Clip& clip = found.recording.clip;
  const auto bar = [&](const auto& span) -> Json {
    return {{"label", span.label},
            {"start", span.start},
            {"end", span.end},
            {"from", clip.frames_before(span.start)},
            {"to", clip.frames_before(span.end + 1)}};
  };
  const std::size_t columns = std::min<std::size_t>(clip.frames, most_columns);
  Json own = {{"name", clip.name},
              {"subject", clip.subject},
              {"frames", clip.frames},
              {"classes", found.classes},
              {"truth", Json::array()},
              {"reviewed", Json::array()},
              {"found", Json::array()},
              {"columns", columns},
              {"scores", score_levels(found, columns)}};
  for (const LabelledSpan& span : found.recording.spans)
    own[span.label == reviewed_label ? "reviewed" : "truth"].push_back(bar(span));
  for (const Event& event : found.events) {
    if (!event.begins) own["found"].push_back(bar(event));
  }
  if (!own["truth"].empty()) own["frame_f1"] = score_events({&found, 1}).frame_f1;
  return own;
}

}  // namespace

std::string timeline_page(const std::string& title, const ClipSource& takes,
                          std::span<const Segmentation> found, const cli::EventTrial& trial,
                          const RunOptions& run) {
  constexpr double bytes = usual_page_megabytes * 1e6;
  std::set<std::pair<std::size_t, int>> met;
  std::set<std::size_t> sources;
  std::vector<const Segmentation*> shown;
  std::size_t rows = 1;
  for (const Segmentation& one : found) {
    if (!met.emplace(one.source, one.first).second) continue;
    shown.push_back(&one);
    sources.insert(one.source);
    rows += one.classes.size();
  }
  const Allowance allowance = allow(takes, sources, 0.75 * bytes, run);
  Json::array_t recordings(shown.size());
  parallel_for(shown.size(), run, "drawing recordings", [&](std::size_t i) {
    const Segmentation& one = *shown[i];
    recordings[i] = recording_json(one, static_cast<std::size_t>(bytes / 6) / rows + 1);
    if (std::ranges::binary_search(allowance.clips, one.source))
      recordings[i]["motion"] = motion_json(
          takes.part(one.source, one.first, one.recording.clip.frames), allowance.most_frames);
  });
  Json page = {{"title", title},
               {"layout", layout_json(*takes.layout())},
               {"scores", cli::event_trial_json(trial)}};
  page["recordings"] = std::move(recordings);
  return page_of("timeline.js", page);
}

}  // namespace skelkern::pages
