#pragma once

#include "skelkern/recording.hpp"

namespace skelkern {

/// Recordings in memory as a RecordingSource. They must outlive it.
class RecordingSpan final : public RecordingSource {
 public:
  explicit RecordingSpan(std::span<const Recording> recordings) {
    takes_.all = recordings;
    for (const Recording& recording : recordings) takes_.listed.push_back(recording.clip);
  }

  const ClipSource& takes() const override { return takes_; }
  std::span<const LabelledSpan> spans(std::size_t index) const override {
    return takes_.all[index].spans;
  }

 private:
  struct Takes final : ClipSource {
    std::span<const Recording> all;
    std::vector<ClipInfo> listed;

    LayoutPtr layout() const override { return all.empty() ? nullptr : all[0].clip.layout; }
    std::span<const ClipInfo> infos() const override { return listed; }
    Clip clip(std::size_t index) const override { return all[index].clip; }
  };

  Takes takes_;
};

}  // namespace skelkern
