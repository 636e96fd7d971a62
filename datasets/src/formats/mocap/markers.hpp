#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace skelkern {

/// Vicon's `*40`, or Motive's `Unlabeled 1001`.
bool is_unidentified_marker(std::string_view name);

struct MarkerSets {
  std::vector<std::string> names{};           ///< Of one person, without the person's own.
  std::vector<std::pair<int, int>> places{};  ///< Of each label: its person, and its name or -1.
  int people = 1;
};

/// `Ann:LASI` and `Bob:LASI`, or `Ann_LASI` and `Bob_LASI`, are of two people, if these have mostly
/// the same markers. A prop's keep their prefix. An empty label is of no marker.
MarkerSets share_out_markers(const std::vector<std::string>& written);

}  // namespace skelkern
