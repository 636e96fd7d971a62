#pragma once

#include "skelkern/clip.hpp"

namespace skelkern {

/// Clips in memory as a ClipSource. They must outlive it.
class ClipSpan final : public ClipSource {
 public:
  explicit ClipSpan(std::span<const Clip> clips)
      : clips_(clips), infos_(clips.begin(), clips.end()) {}

  LayoutPtr layout() const override { return clips_.empty() ? nullptr : clips_.front().layout; }
  std::span<const ClipInfo> infos() const override { return infos_; }
  Clip clip(std::size_t index) const override { return clips_[index]; }

 private:
  std::span<const Clip> clips_;
  std::vector<ClipInfo> infos_;
};

}  // namespace skelkern
