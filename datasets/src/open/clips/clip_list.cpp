#include "open/clips/clip_list.hpp"

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "reading/names.hpp"

namespace skelkern {
namespace {

struct Listed : ClipInfo {
  const Piece* piece = nullptr;
  const Cut* cut = nullptr;

  // The span or recording that it is, or is a window of.
  std::string take() const {
    if (cut->span < 0) return piece->clip().name;
    return cut_name(piece->clip().name, piece->spans[cut->span].start, piece->spans[cut->span].end);
  }
};

ClipInfo info_of(const Piece& piece, const Cut& cut) {
  ClipInfo info = piece.clip();
  info.frames = cut.count;
  if (!cut.numbers) return info;
  info.name = cut_name(info.name, cut.numbers->first, cut.numbers->second);
  if (info.recording.empty()) info.recording = recording_in_name(info.name);
  if (cut.span < 0) return info;
  const LabelledSpan& span = piece.spans[cut.span];
  info.label = span.label;
  if (!span.subject.empty()) info.subject = span.subject;
  return info;
}

// Where everything was cut from one recording, its labelled runs stand as recordings, as there
// would otherwise be nothing to test on.
void settle_recordings(std::span<Listed> clips, Harvest& harvest) {
  const std::string recording = clips.front().recording;
  if (recording.empty() ||
      std::ranges::count(clips, recording, &Listed::recording) < std::ssize(clips) ||
      std::ranges::count(clips, clips.front().take(), &Listed::take) == std::ssize(clips))
    return;
  for (Listed& clip : clips) clip.recording = clip.take();
  harvest.note({"recordings", "only one, so each labelled run in it counts as a recording"});
}

// Stills stay together by the recording that they came from. Where most classes have only one, as
// in a table sorted by class, each fifth of it stands as a recording.
void settle_stills(std::span<Listed> clips, Harvest& harvest) {
  std::map<std::string, std::map<std::string, std::vector<Listed*>>>
      runs;  // by label and recording
  for (Listed& clip : clips) {
    if (clip.piece->still) runs[clip.label][clip.recording].push_back(&clip);
  }
  if (runs.empty()) return;
  const auto lone =
      std::ranges::count_if(runs, [](const auto& entry) { return entry.second.size() == 1; });
  if (2 * lone < std::ssize(runs))
    return harvest.note({"stills", "each frame is a clip; those of one recording stay together"});

  // Rows in a row may well be frames of a film, so the parts are stretches and not single rows.
  constexpr std::size_t parts = 5;
  for (const auto& [label, recordings] : runs) {
    for (const auto& [recording, run] : recordings) {
      for (std::size_t i = 0, first = 0; i < run.size(); ++i) {
        if (i * parts / run.size() != first * parts / run.size()) first = i;
        run[i]->recording = run[first]->name;
      }
    }
  }
  std::erase_if(harvest.notes, [](const Note& note) { return note.topic == "recordings"; });
  if (clips.front().piece->guessed.film) {
    harvest.warnings.emplace_back(
        "these stills run like the frames of a film, and each class has only one. A split can only "
        "cut it in time, so expect less accuracy on another film");
  }
  harvest.note({"stills", "each frame is a clip; each fifth of a class counts as a recording"});
}

}  // namespace

ClipList list_clips(Harvest& harvest) {
  std::vector<Listed> clips;
  for (const Piece& piece : harvest.pieces) {
    for (const Cut& cut : piece.cuts) clips.push_back({info_of(piece, cut), &piece, &cut});
  }
  if (clips.empty()) return {};
  if (!std::ranges::is_sorted(clips, natural_less, &Listed::name))
    std::ranges::stable_sort(clips, natural_less, &Listed::name);
  for (std::size_t i = 1, first = 0; i < clips.size(); ++i) {
    if (clips[i].name != clips[first].name) first = i;
    if (i != first) clips[i].name += fmt::format("~{}", i - first + 1);
  }
  settle_recordings(clips, harvest);
  settle_stills(clips, harvest);

  ClipList list;
  list.infos.reserve(clips.size());
  for (Listed& clip : clips) {
    list.starts.push_back(
        {static_cast<std::size_t>(clip.piece - harvest.pieces.data()), clip.cut->first});
    list.spans.push_back(clip.cut->span);
    list.infos.push_back(std::move(clip));
  }
  return list;
}

}  // namespace skelkern
