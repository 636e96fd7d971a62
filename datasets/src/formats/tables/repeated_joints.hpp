#pragma once

#include <optional>
#include <string>
#include <vector>

namespace skelkern {

/// One set of joints that a header gives several times, as `p1_nose … p2_nose` or `f0_x3 … f1_x3`.
struct RepeatedJoints {
  enum class Kind { unknown, people, frames };

  Kind kind = Kind::unknown;  ///< As far as the words tell.
  int count = 1;
  std::vector<std::string> names{};  ///< For each joint of the header: its name within the set…
  std::vector<int> sets{};           ///< …and which set it is in.
};

/// Nothing if the names are those of one body in one frame. They are in canonical form.
std::optional<RepeatedJoints> find_repeated_joints(const std::vector<std::string>& names);

/// The names as `count` sets one after another, each named as the first. They must divide evenly.
RepeatedJoints in_equal_sets(const std::vector<std::string>& names, int count);

}  // namespace skelkern
