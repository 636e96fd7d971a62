#pragma once

#include <fmt/core.h>

#include "skelkern/error.hpp"

namespace skelkern {

/// Throws a formatted Error, or with `fail<UsageError>` a UsageError.
template <class Kind = Error, class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Kind(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace skelkern
