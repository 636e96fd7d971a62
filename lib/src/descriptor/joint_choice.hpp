#pragma once

#include "descriptor/descriptor.hpp"

namespace skelkern {

/// A descriptor's `joints`: any of `all`, `limbs` and joints' names.
class JointChoice {
 public:
  JointChoice(const Settings& settings, const std::string& fallback, int most = 4096);

  /// In the layout's order.
  std::vector<int> within(const Layout& layout) const;

 private:
  Settings::Words words_;
  std::size_t most_;
};

/// For each of `joints`, the place of its twin among them; empty unless all have one.
std::vector<int> twin_places(const Layout& layout, const std::vector<int>& joints);

}  // namespace skelkern
