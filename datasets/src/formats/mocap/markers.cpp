#include "formats/mocap/markers.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "codecs/text/words.hpp"
#include "reading/names.hpp"

namespace skelkern {
namespace {

// `L_Knee` and `Thigh_L1` have no owner: what follows an owner's name is a body with both sides.
bool has_both_sides(const std::set<std::string>& names) {
  constexpr std::ptrdiff_t fewest_pairs = 3;
  return std::ranges::count_if(names, [&](const std::string& name) {
           const std::size_t side = name.starts_with("Left") ? 4 : 1;
           return name.size() > 3 && name[0] == 'L' &&
                  names.contains((side == 1 ? "R" : "Right") + name.substr(side));
         }) >= fewest_pairs;
}

// Qualisys and Motive may write `Ann_LASI` for `Ann:LASI`.
std::vector<std::string> with_owners_marked(const std::vector<std::string>& labels) {
  for (const bool at_last : {true, false}) {
    std::map<std::string, std::set<std::string>> sets;
    for (const auto& label : labels) {
      if (label.find(':') != std::string::npos) return labels;
      const auto cut = at_last ? label.rfind('_') : label.find('_');
      if (cut == std::string::npos) continue;
      sets[label.substr(0, cut)].insert(label.substr(cut + 1));
    }
    std::vector<std::string> marked = labels;
    std::size_t owned = 0;
    for (const auto& [owner, names] : sets) {
      if (!has_both_sides(names)) continue;
      for (auto& label : marked) {
        if (!label.starts_with(owner + '_')) continue;
        label[owner.size()] = ':';
        ++owned;
      }
    }
    if (4 * owned > 3 * (labels.size() - std::ranges::count(labels, ""))) return marked;
  }
  return labels;
}

}  // namespace

bool is_unidentified_marker(std::string_view name) {
  name.remove_prefix(name.rfind(':') + 1);
  return name.starts_with('*') || letters_of(name).starts_with("unlabel");
}

MarkerSets share_out_markers(const std::vector<std::string>& written) {
  const auto labels = with_owners_marked(written);
  const auto cut = [](const std::string& label) { return label.rfind(':') + 1; };
  std::map<std::string, std::set<std::string>> sets;
  for (const auto& label : labels) {
    if (!label.empty()) sets[label.substr(0, cut(label))].insert(label.substr(cut(label)));
  }
  std::set<std::string> fullest;
  for (const auto& set : sets) {
    if (set.second.size() > fullest.size()) fullest = set.second;
  }
  const auto is_known = [&](const std::string& name) { return fullest.contains(name); };
  std::erase_if(sets, [&](const auto& set) {
    return 2 * std::ranges::count_if(set.second, is_known) <= std::ssize(fullest);
  });
  MarkerSets markers{.people = std::max(static_cast<int>(sets.size()), 1)};
  std::vector<std::string> owners;
  for (const auto& label : labels) {
    const auto owner = label.substr(0, cut(label));
    const auto name = sets.contains(owner) ? label.substr(owner.size()) : label;
    if (label.empty()) {
      markers.places.emplace_back(0, -1);
    } else if (sets.size() > 1 && sets.contains(owner)) {
      markers.places.emplace_back(place_among(owners, owner), place_among(markers.names, name));
    } else {
      markers.places.emplace_back(0, markers.names.size());
      markers.names.push_back(name);
    }
  }
  return markers;
}

}  // namespace skelkern
