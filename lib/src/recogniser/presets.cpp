#include <array>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "skelkern/recipe.hpp"

namespace skelkern {
namespace {

struct Preset {
  std::string_view name;
  std::string_view toml;
};

// The build makes this list from the files in lib/presets.
constexpr std::array presets{
#include "presets.inc"
};

}  // namespace

Recipe preset(std::string_view name) {
  for (const auto& entry : presets) {
    if (entry.name == name) return Recipe::from_toml(entry.toml, name);
  }
  fail<UsageError>("unknown preset `{}`; expected one of {}", name, joined(preset_names()));
}

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  names.reserve(presets.size());
  for (const auto& entry : presets) names.emplace_back(entry.name);
  return names;
}

}  // namespace skelkern
