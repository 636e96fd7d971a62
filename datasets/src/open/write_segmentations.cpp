#include "base/fail.hpp"
#include "base/files/pending_file.hpp"
#include "codecs/text/cells.hpp"
#include "skelkern/dataset.hpp"

namespace skelkern {

// A recording with no bout is marked as reviewed: with no row at all, it would not be read.
void write_bouts(std::span<const Segmentation> found, const std::filesystem::path& path) {
  PendingFile file(path);
  file.append("recording,label,subject,start_frame,end_frame,score\n");
  for (const Segmentation& one : found) {
    const Clip& clip = one.recording.clip;
    const auto row = [&](std::string_view label, std::int64_t start, std::int64_t end,
                         const std::string& score) {
      file.append(fmt::format("{},{},{},{},{},{}\n", csv_cell(clip.name), csv_cell(label),
                              csv_cell(clip.subject), start, end, score));
    };
    if (one.events.empty())
      row(reviewed_label, clip.frame_number(0), clip.frame_number(clip.frames - 1), "");
    for (const Event& event : one.events) {
      if (!event.begins)
        row(event.label, event.start, event.end, fmt::format("{:.3f}", event.score));
    }
  }
  file.commit();
}

void write_frame_scores(std::span<const Segmentation> found, const std::filesystem::path& path) {
  constexpr std::size_t batch = 1 << 20;
  PendingFile file(path);
  std::string text = "recording,frame,label";
  for (const auto& label : found.empty() ? std::vector<std::string>() : found.front().classes)
    text += ',' + csv_cell("score_" + label);
  text += '\n';
  for (const Segmentation& one : found) {
    const Clip& clip = one.recording.clip;
    std::vector<std::string> labels(clip.frames);
    for (const Event& event : one.events) {
      for (int frame = clip.frames_before(event.start);
           !event.begins && frame < clip.frames_before(event.end + 1); ++frame)
        labels[frame] += (labels[frame].empty() ? "" : "+") + event.label;
    }
    for (int frame = 0; frame < clip.frames; ++frame) {
      text += fmt::format("{},{},{}", csv_cell(clip.name), clip.frame_number(frame),
                          csv_cell(labels[frame]));
      for (const float score :
           std::span(one.scores).subspan(frame * one.classes.size(), one.classes.size()))
        text += fmt::format(",{:.3f}", score);
      text += '\n';
      if (text.size() < batch) continue;
      file.append(text);
      text.clear();
    }
  }
  file.append(text);
  file.commit();
}

}  // namespace skelkern
