#pragma once

#include <string>
#include <string_view>

#include "skelkern/error.hpp"

namespace skelkern::testing {

/// What `action` complains of, or "no error".
template <class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace skelkern::testing
