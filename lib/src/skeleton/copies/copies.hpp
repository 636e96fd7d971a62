#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "skelkern/clip.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

/// A clip that was cut from no recording is a recording of its own.
inline const std::string& recording_or_name(const ClipInfo& clip) {
  return clip.recording.empty() ? clip.name : clip.recording;
}

/// Clips that are one performance, by their places in the data.
struct Copies {
  std::vector<std::vector<std::size_t>> sets{};  ///< Each has two members or more.

  /// What is left of the sets among some of the clips.
  Copies among(std::span<const std::size_t> clips) const;

  /// The clips, with subjects and recordings changed so that whatever keeps those together keeps
  /// copies together. Copies take the first of their subjects; with none, their recordings join.
  std::vector<ClipInfo> grouped(std::span<const ClipInfo> infos) const;

  /// Names those that are not of one recording anyway; empty if there are none.
  std::string warning(std::span<const ClipInfo> infos) const;
};

/// Finds, from their coordinates alone, which of the chosen clips are one performance: those that
/// are the same but for rounding or light smoothing, and those that share a run of frames. Each
/// clip is read once, and again only if another is nearly in the same place.
Copies find_copies(const ClipSource& clips, std::span<const std::size_t> chosen,
                   const RunOptions& run);

}  // namespace skelkern
