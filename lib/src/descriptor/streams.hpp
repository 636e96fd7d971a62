#pragma once

#include <optional>
#include <vector>

#include "descriptor/joint_choice.hpp"

namespace skelkern {

/// One way to see a joint's motion as a point in each frame, and how its axes are coded.
struct JointStream {
  std::string_view name{};
  /// frames × joints × axes, NaN where unknown.
  std::vector<float> (*values)(const Clip&) = nullptr;
  Channel coding{};
};

/// Some streams of some of a layout's joints.
struct JointStreams {
  LayoutPtr layout{};
  std::vector<JointStream> streams{};
  std::vector<int> joints{};
  std::vector<Channel> channels{};  ///< Of one joint: each axis of each stream.
  int side = 0;                     ///< The length of their codes.

  /// frames × `joints` × channels
  std::vector<float> values(const Clip& clip) const;
  /// `joints` × frames; empty if all weigh the same.
  std::vector<float> trust(const Clip& clip) const;
};

/// A descriptor's `streams`, each with its coding in the table of its name, and its `joints`.
struct StreamChoice {
  std::vector<JointStream> streams;
  JointChoice joints;

  /// With `coded` false, values go in as they are by default.
  StreamChoice(const Settings& settings, const Settings::Words& fallback, bool coded);
  /// Those of the streams that the clips can supply, if there are any.
  std::optional<JointStreams> within(const Binding& binding) const;
};

}  // namespace skelkern
