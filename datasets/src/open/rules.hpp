#pragma once

#include <memory>
#include <optional>

#include "layouts/chooser.hpp"
#include "layouts/upright.hpp"
#include "open/clips/windows.hpp"
#include "open/files/spool.hpp"
#include "open/labels/path_pattern.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

class SideTable;

/// The options, checked and compiled once for all files.
struct ReadingRules {
  /// `layout` is that of the options, already loaded.
  ReadingRules(const ReadOptions& given, const RunOptions& run, LayoutOption layout);

  /// As the user or the format states it; null if the bodies must tell.
  const UpAxis* stated_up(const Space& space) const;
  /// Judges by the bodies, and by what is usual for such files or was so in training.
  Posture::Verdict judge_up(const Posture& posture, std::string_view usual, int axes) const;

  /// Times the frames by the rate that was given, or by the usual one if they have no times.
  void set_times(Clip& clip) const;

  ReadOptions options;
  const UpAxis* up = nullptr;
  double metres = 0;
  double aspect;  ///< The picture's width over its height; 1 if it is not given.
  bool attaches_hands;
  double usual_rate = 0;  ///< For files with no times.
  std::size_t memory;
  Windows windows;
  LayoutChooser layouts;
  std::optional<PathPattern> pattern;
  std::shared_ptr<const SideTable> side_table;
  std::shared_ptr<Spool> spool;
};

}  // namespace skelkern
