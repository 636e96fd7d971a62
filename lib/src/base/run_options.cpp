#include "skelkern/run_options.hpp"

#include <mutex>

namespace skelkern {
namespace {

// Recursive, because a callback may call the library.
std::recursive_mutex callback_mutex;

}  // namespace

void RunOptions::progress(std::string_view stage, std::size_t done, std::size_t total) const {
  if (checkpoint) checkpoint();
  if (!on_progress) return;
  const std::lock_guard lock(callback_mutex);
  on_progress(stage, done, total);
}

void RunOptions::warn(const std::string& message) const {
  if (!on_warning) return;
  const std::lock_guard lock(callback_mutex);
  on_warning(message);
}

}  // namespace skelkern
