#include "open/labels/identities.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace skelkern {
namespace {

void sort_by_name(std::vector<Piece>& pieces) {
  const auto before = [](const Piece& a, const Piece& b) {
    return natural_less(a.clip().name, b.clip().name);
  };
  if (!std::is_sorted(pieces.begin(), pieces.end(), before)) {
    std::stable_sort(pieces.begin(), pieces.end(), before);
  }
}

auto first_namesake(std::vector<Piece>& pieces) {
  return std::adjacent_find(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) {
    return a.clip().name == b.clip().name;
  });
}

}  // namespace

void settle_names(Harvest& harvest, bool is_benchmark) {
  auto& pieces = harvest.pieces;
  sort_by_name(pieces);
  const auto twin = first_namesake(pieces);
  if (twin == pieces.end()) return;
  if (is_benchmark && twin->origin != (twin + 1)->origin) {
    fail("{} and {} are both the clip {}; name a folder that holds one copy", twin->origin,
         (twin + 1)->origin, twin->clip().name);
  }
  const bool one_file = std::all_of(pieces.begin(), pieces.end(), [&](const Piece& piece) {
    return piece.origin == twin->origin;
  });
  std::map<std::string, int> uses;
  for (auto& piece : pieces) {
    Clip& clip = piece.clip();
    if (!one_file && !is_benchmark && !clip.name.starts_with(piece.origin)) {
      if (clip.recording == recording_in_name(clip.name) && !clip.recording.empty()) {
        clip.recording = piece.origin + '/' + clip.recording;
      }
      clip.name = piece.origin + '/' + clip.name;
    }
    if (const int use = ++uses[clip.name]; use > 1) clip.name += fmt::format("~{}", use);
  }
  sort_by_name(pieces);
}

void settle_recordings(Harvest& harvest) {
  const auto& first = harvest.pieces.front();
  const std::string recording = first.clip().recording;
  bool several_takes = false;
  for (const auto& piece : harvest.pieces) {
    if (recording.empty() || piece.clip().recording != recording) return;
    several_takes = several_takes || piece.take.empty() || piece.take != first.take;
  }
  if (!several_takes || harvest.pieces.size() == 1) return;
  for (auto& piece : harvest.pieces) {
    piece.clip().recording = piece.take.empty() ? piece.clip().name : piece.take;
  }
  harvest.note({"recordings", "only one, so each labelled run in it counts as a recording"});
}

void settle_stills(Harvest& harvest) {
  std::map<std::string_view, std::set<std::string_view>> recordings;
  for (const auto& piece : harvest.pieces) {
    if (piece.still) recordings[piece.clip().label].insert(piece.clip().recording);
  }
  if (recordings.empty()) return;
  const auto lone =
      std::ranges::count_if(recordings, [](const auto& entry) { return entry.second.size() == 1; });
  const bool apart = 2 * lone >= std::ssize(recordings);
  // Rows in a row may well be frames of a film, so the parts are stretches and not single rows.
  constexpr std::size_t parts = 5;
  std::map<std::pair<std::string, std::string>, std::vector<Clip*>> runs;
  for (auto& piece : harvest.pieces) {
    if (piece.still && apart)
      runs[{piece.clip().recording, piece.clip().label}].push_back(&piece.clip());
  }
  for (const auto& [key, run] : runs) {
    for (std::size_t i = 0, first = 0; i < run.size(); ++i) {
      if (i * parts / run.size() != first * parts / run.size()) first = i;
      run[i]->recording = run[first]->name;
    }
  }
  if (apart)
    std::erase_if(harvest.notes, [](const Note& note) { return note.topic == "recordings"; });
  if (apart && harvest.pieces.front().guessed.film) {
    harvest.warnings.emplace_back(
        "these stills run like the frames of a film, and each class has only one. A split can only "
        "cut it in time, so expect less accuracy on another film");
  }
  harvest.note({"stills", apart
                              ? "each frame is a clip; each fifth of a class counts as a recording"
                              : "each frame is a clip; those of one recording stay together"});
}

void drop_filtered_copies(Harvest& harvest) {
  constexpr std::string_view mark = "_filtered";
  const auto is_marked = [&](const Piece& piece) { return piece.origin.ends_with(mark); };
  if (std::ranges::none_of(harvest.pieces, is_marked)) return;
  std::set<std::string> origins;
  for (const auto& piece : harvest.pieces) origins.insert(piece.origin);
  std::set<std::string> copies;
  for (const auto& origin : origins) {
    const auto original = origin.substr(0, origin.rfind(mark));
    if (!origin.ends_with(mark) || !origins.contains(original)) continue;
    copies.insert(origin);
    harvest.skipped.push_back({origin, "a filtered copy of " + original});
  }
  std::erase_if(harvest.pieces, [&](const Piece& piece) { return copies.contains(piece.origin); });
}

}  // namespace skelkern
