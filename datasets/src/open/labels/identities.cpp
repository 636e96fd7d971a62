#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "open/labels/settling.hpp"
#include "reading/names.hpp"

namespace skelkern {
namespace {

const std::string& name_of_piece(const Piece& piece) { return piece.clip().name; }

void sort_by_name(std::vector<Piece>& pieces) {
  if (!std::ranges::is_sorted(pieces, natural_less, name_of_piece))
    std::ranges::stable_sort(pieces, natural_less, name_of_piece);
}

}  // namespace

void settle_names(Harvest& harvest, bool is_benchmark) {
  auto& pieces = harvest.pieces;
  sort_by_name(pieces);
  const auto twin = std::ranges::adjacent_find(pieces, {}, name_of_piece);
  if (twin == pieces.end()) return;
  if (is_benchmark && twin->origin != (twin + 1)->origin) {
    fail("{} and {} are both the clip {}; name a folder that holds one copy", twin->origin,
         (twin + 1)->origin, twin->clip().name);
  }
  const bool one_file =
      std::ranges::count(pieces, twin->origin, &Piece::origin) == std::ssize(pieces);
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
