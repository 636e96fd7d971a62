#pragma once

#include <vector>

#include "descriptor/descriptor.hpp"
#include "tensor/pooling.hpp"

namespace skelkern {

/// One way to see a joint's motion as a point in each frame, and how its axes are coded.
struct JointStream {
  std::string_view name{};
  /// frames × joints × axes, NaN where unknown.
  std::vector<float> (*values)(const Clip&) = nullptr;
  Channel coding{};
};

/// Reads `streams`, and each one's coding from the table of its name. With `coded` false, values
/// go in as they are by default.
std::vector<JointStream> read_streams(const Settings& settings, const Settings::Words& fallback,
                                      bool coded);

/// Those of the streams that the clips can supply.
std::vector<JointStream> available_streams(std::vector<JointStream> streams,
                                           const Binding& binding);

}  // namespace skelkern
