#pragma once

#include "base/places.hpp"
#include "skelkern/recording.hpp"

namespace skelkern {

/// Clips in memory, or those of recordings, as a ClipSource. They must outlive it.
class ClipSpan final : public ClipSource {
 public:
  explicit ClipSpan(std::span<const Clip> clips)
      : clips_(each_of(clips, [](const Clip& clip) { return &clip; })) {}
  explicit ClipSpan(std::span<const Recording> recordings)
      : clips_(each_of(recordings, [](const Recording& whole) { return &whole.clip; })) {}

  LayoutPtr layout() const override { return clips_.empty() ? nullptr : clips_.front()->layout; }
  std::span<const ClipInfo> infos() const override { return infos_; }
  Clip clip(std::size_t index) const override { return *clips_[index]; }

 private:
  std::vector<const Clip*> clips_;
  std::vector<ClipInfo> infos_ = each_of(clips_, [](const ClipInfo* info) { return *info; });
};

}  // namespace skelkern
