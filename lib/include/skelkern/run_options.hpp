#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace skelkern {

/// The resources that a call may use, and where it reports. Reports come one at a time, though
/// not always on the calling thread. A callback that throws cancels the call.
struct RunOptions {
  int threads = 0;         ///< 0: one for each core allowed. Results never depend on it.
  std::size_t memory = 0;  ///< Bytes. 0: a safe share of the machine.
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> on_progress{};
  std::function<void(const std::string& message)> on_warning{};
  /// Called before each small piece of work, from several threads at once: the place to cancel.
  std::function<void()> checkpoint{};

  void progress(std::string_view stage, std::size_t done, std::size_t total) const;
  void warn(const std::string& message) const;
};

}  // namespace skelkern
