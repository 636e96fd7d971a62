#pragma once

#include <string>

namespace skelkern {

/// A setting that training settled for itself, such as `mirror` or `solver`.
struct Choice {
  std::string setting{};
  std::string value{};

  bool operator==(const Choice&) const = default;
};

}  // namespace skelkern
