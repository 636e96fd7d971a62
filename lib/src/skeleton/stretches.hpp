#pragma once

#include <memory>
#include <vector>

#include "skelkern/recording.hpp"

namespace skelkern {

/// Where a stretch of frames starts: in which clip of a source, and at which of its frames.
struct StretchStart {
  std::size_t source = 0;
  int first = 0;
};

/// Views of a source's clips, each under a ClipInfo of its own, which gives its length.
class Stretches final : public ClipSource {
 public:
  Stretches(std::shared_ptr<const ClipSource> whole, std::vector<ClipInfo> infos,
            std::vector<StretchStart> starts)
      : whole_(std::move(whole)), infos_(std::move(infos)), starts_(std::move(starts)) {}

  LayoutPtr layout() const override { return whole_->layout(); }
  std::span<const ClipInfo> infos() const override { return infos_; }
  Clip clip(std::size_t index) const override { return part(index, 0, infos_.at(index).frames); }
  Clip part(std::size_t index, int first, int count) const override;
  bool has_confidences() const override { return whole_->has_confidences(); }

 private:
  std::shared_ptr<const ClipSource> whole_;
  std::vector<ClipInfo> infos_;
  std::vector<StretchStart> starts_;
};

/// With no ownership, so they must outlive it.
inline std::shared_ptr<const ClipSource> borrowed(const ClipSource& clips) {
  return {std::shared_ptr<void>(), &clips};
}

/// Clips as recordings. `spans` has a list for each, or is empty if none has any.
std::shared_ptr<const RecordingSource> with_spans(
    std::shared_ptr<const ClipSource> takes, std::vector<std::vector<LabelledSpan>> spans = {});
/// Recordings in memory, which must outlive the source.
std::shared_ptr<const RecordingSource> source_of(std::span<const Recording> recordings);

/// Whether frames [first, first + count) hold a joint, or class scores.
bool has_body(const Clip& clip, int first, int count);

/// A clip with these frame numbers, which rise, and the frames of `parts` where theirs belong.
/// The rest have no body, and times between those around them.
Clip pieced_together(std::span<const Clip> parts, std::vector<std::int64_t> numbers);

}  // namespace skelkern
