#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skelkern {

class Lines;

/// The HIERARCHY of a BVH file. End sites are not joints, and are left out.
struct BvhRig {
  using Vector = std::array<double, 3>;

  struct Channel {
    enum Kind { position, rotation, scale };
    Kind kind = position;
    int axis = 0;
    std::size_t column = 0;  ///< In a row of the motion.
  };
  struct Joint {
    Vector offset{};
    std::vector<Channel> channels{};
  };

  std::vector<std::string> names{};
  std::vector<int> parents{};  ///< A parent comes before its children.
  std::vector<Joint> joints{};
  std::size_t columns = 0;

  /// Position channels stand in place of OFFSET, unless those below the root are all zero in this
  /// row: then they can only be meant to add to it.
  bool positions_add(std::span<const double> row) const;
  /// Forward kinematics: where each joint is, for one row of the motion.
  std::vector<Vector> pose(std::span<const double> row, bool add_positions) const;
};

/// Reads up to and including the line `MOTION`.
BvhRig read_bvh_rig(Lines& lines);

/// A number with a point or a comma for its decimal mark.
double bvh_number(std::string_view word, const Lines& lines, std::string_view what);

}  // namespace skelkern
