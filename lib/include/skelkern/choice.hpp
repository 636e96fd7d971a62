#pragma once

#include <string>

namespace skelkern {

/// A setting that training settled for itself, such as `mirror` or `solver`.
struct Choice {
  std::string setting{};
  std::string value{};

  bool operator==(const Choice&) const = default;
};

/// How much one of a recipe's descriptors counts in a model.
struct Influence {
  std::string descriptor{};
  std::string about{};  ///< What it sees, in plain words; or its name, if the recipe does not say.
  double share = 0;     ///< Of the fused kernel. At 0 the model does not compute it.

  bool operator==(const Influence&) const = default;
};

}  // namespace skelkern
