#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/settings.hpp"
#include "skelkern/clip.hpp"

namespace skelkern {

/// One entry of a recipe's `prepare` list.
struct PreparationStep {
  std::string name{};
  std::function<void(Clip&)> apply{};
  /// Why a layout cannot support the step; empty if it can.
  std::string_view (*obstacle)(const Layout&) = nullptr;
};

using Preparation = std::vector<PreparationStep>;

/// Reads `prepare`, and each step's values from the table of its name.
Preparation read_preparation(const Settings& recipe);
/// The same less the steps in a descriptor's `without`, and then those in its own `prepare`.
Preparation read_own_preparation(const Settings& recipe, const Settings& descriptor);

}  // namespace skelkern
