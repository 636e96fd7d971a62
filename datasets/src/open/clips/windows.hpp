#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "skelkern/read_options.hpp"

namespace skelkern {

/// Cuts clips into overlapping windows of one length.
class Windows {
 public:
  /// Throws UsageError for a malformed `window` or `stride`.
  explicit Windows(const ReadOptions& options);
  /// A window for each frame.
  static Windows stills() { return Windows({.window = "1"}); }

  bool wanted() const { return length_ > 0; }
  /// Calls `take(first, count)` for each window of frames [first, first + count). False if they are
  /// too few for one.
  bool cut(const Clip& clip, int first, int count, std::string_view where,
           const std::function<void(int, int)>& take) const;
  std::string description() const;

 private:
  double length_ = 0;
  double stride_ = 0;
  bool in_seconds_ = false;
};

}  // namespace skelkern
