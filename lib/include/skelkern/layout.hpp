#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skelkern {

/// What the joints of a clip are. Joints are counted from 0. Any role may be empty: preparation
/// then leaves out the steps that need it, and says so.
struct Layout {
  std::string name{};
  int axes = 3;                       ///< 2 or 3. The second axis points up.
  std::vector<std::string> joints{};  ///< In the form of canonical_joint_name.
  std::vector<int> parents{};         ///< For each joint, the other end of its bone, or -1.
  std::vector<int> mirror{};          ///< For each joint, its twin on the other side, or itself.
  std::vector<int> centre{};          ///< The mean of these joints is the body's origin.
  std::vector<int> left{};            ///< The body faces forward when the line from the mean of
  std::vector<int> right{};           ///< `left` to the mean of `right` points along +x.
  std::vector<int> limbs{};           ///< The joints that move most: elbows, hands, knees, feet.
  std::vector<int> detail{};          ///< Joints to read and draw but not describe: a face mesh.
  std::vector<std::string> scores{};  ///< Names of per-frame class scores from another model.

  int size() const { return static_cast<int>(joints.size()); }
  /// Looks a joint up in any spelling.
  std::optional<int> find(std::string_view joint) const;
  bool operator==(const Layout&) const = default;
};

using LayoutPtr = std::shared_ptr<const Layout>;

/// Checks a layout and freezes it. Names are made canonical, empty `parents` means no bones, and
/// an empty `mirror` pairs `x_left` with `x_right`; it stays empty if a joint has no twin.
LayoutPtr make_layout(Layout layout);

/// The chosen joints, in the order given. Bones skip over the joints left out.
LayoutPtr select_joints(const Layout& layout, const std::vector<int>& joints);

/// Lower case, words joined by `_`, the side last: `LeftShoulder`, `L.shoulder` and
/// `shoulder left` all give `shoulder_left`.
std::string canonical_joint_name(std::string_view name);

}  // namespace skelkern
