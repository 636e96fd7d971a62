#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <functional>
#include <optional>
#include <utility>
#include "skelkern/dataset.hpp"

namespace skelkern {

/// The frames of a span, under its label. The clip has no frames if none lies in the span.
Clip cut_span(const Clip& recording, const LabelledSpan& span);

/// A clip cut from a recording is named `recording@first-last`, by its frame numbers. Returns the
/// recording, or nothing for any other name.
std::string_view recording_in_name(std::string_view name);

/// The first and last frame numbers in such a name.
std::optional<std::pair<double, double>> range_in_name(std::string_view name);

/// Cuts clips into overlapping windows of one length.
class Windows {
 public:
  /// Throws UsageError for a malformed `window` or `stride`.
  explicit Windows(const ReadOptions& options);
  /// A window for each frame.
  static Windows stills() { return Windows({.window = "1"}); }

  bool wanted() const { return length_ > 0; }
  /// Hands over one window at a time, as together they may be many times the clip. A clip shorter
  /// than a window stays whole.
  void cut(const Clip& clip, std::string_view where, const std::function<void(Clip)>& take) const;
  std::string description() const;

 private:
  double length_ = 0;
  double stride_ = 0;
  bool in_seconds_ = false;
};

}  // namespace skelkern
