#include <algorithm>
#include <array>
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

void drop_trackers_copies(Harvest& harvest) {
  // The ending of a copy, and that of the file which is read in its place.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> endings{
      {{"_filtered", ""}, {"_bx", "_el"}, {"_sk", "_el"}, {"_sk", "_bx"}}};
  std::set<std::string> origins;
  for (const auto& piece : harvest.pieces) origins.insert(piece.origin);
  std::set<std::string> copies;
  for (const auto& origin : origins) {
    for (const auto& [ending, other] : endings) {
      if (!origin.ends_with(ending)) continue;
      if (!other.empty() && base_name(origin).find("DLC") == std::string_view::npos) continue;
      const auto original = origin.substr(0, origin.size() - ending.size()).append(other);
      if (!origins.contains(original) || !copies.insert(origin).second) continue;
      const auto* kind = other.empty() ? "a filtered copy" : "another tracker's copy";
      harvest.skipped.push_back({origin, fmt::format("{} of {}", kind, original)});
    }
  }
  std::erase_if(harvest.pieces, [&](const Piece& piece) { return copies.contains(piece.origin); });
}

}  // namespace skelkern
