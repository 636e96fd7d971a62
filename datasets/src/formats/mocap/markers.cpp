#include "formats/mocap/markers.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "reading/names.hpp"

namespace skelkern {

bool is_unidentified_marker(std::string_view name) {
  name.remove_prefix(name.rfind(':') + 1);
  return name.starts_with('*') || letters_of(name).starts_with("unlabel");
}

MarkerSets share_out_markers(const std::vector<std::string>& labels) {
  const auto cut = [](const std::string& label) { return label.rfind(':') + 1; };
  std::map<std::string, std::multiset<std::string>> sets;
  for (const auto& label : labels) {
    if (!label.empty()) sets[label.substr(0, cut(label))].insert(label.substr(cut(label)));
  }
  const bool alike = sets.size() > 1 && std::ranges::all_of(sets, [&](const auto& set) {
                       return set.second == sets.begin()->second;
                     });
  MarkerSets markers{.people = alike ? static_cast<int>(sets.size()) : 1};
  std::vector<std::string> owners;
  for (const auto& label : labels) {
    if (label.empty()) {
      markers.places.emplace_back(0, -1);
    } else if (alike) {
      markers.places.emplace_back(place_among(owners, label.substr(0, cut(label))),
                                  place_among(markers.names, label.substr(cut(label))));
    } else {
      markers.places.emplace_back(0, markers.names.size());
      markers.names.push_back(label);
    }
  }
  markers.names = without_namespace(std::move(markers.names));
  return markers;
}

}  // namespace skelkern
