#pragma once

#include <cstddef>
#include <cstdint>

#include "skelkern/clip.hpp"

namespace skelkern {

/// The most memory that a clip takes once it is loaded.
inline std::size_t clip_bytes(const ClipInfo& info, const Layout& layout) {
  const std::size_t values =
      layout.joints.size() * layout.axes * info.people + layout.scores.size();
  return (values * sizeof(float) + sizeof(double) + sizeof(std::int64_t)) * info.frames;
}

}  // namespace skelkern
