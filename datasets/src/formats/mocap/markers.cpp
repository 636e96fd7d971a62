#include "formats/mocap/markers.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "codecs/text/words.hpp"
#include "reading/names.hpp"

namespace skelkern {

bool is_unidentified_marker(std::string_view name) {
  name.remove_prefix(name.rfind(':') + 1);
  return name.starts_with('*') || letters_of(name).starts_with("unlabel");
}

MarkerSets share_out_markers(const std::vector<std::string>& labels) {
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
