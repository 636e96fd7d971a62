#include "open/labels/identities.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "reading/names.hpp"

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
