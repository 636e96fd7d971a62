#include "skelkern/recipe.hpp"

#include <fstream>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "base/text.hpp"
#include "recogniser/recipe_plan.hpp"

namespace skelkern {
namespace {

std::string checked_toml(const Settings& settings) {
  const RecipePlan plan = read_plan(settings);
  auto grid = plan.grid;
  grid.insert(grid.end(), plan.sequence_grid.begin(), plan.sequence_grid.end());
  std::string toml = settings.toml();
  for (const auto& axis : grid) {
    for (const auto& value : axis.values) {
      const auto point = Settings::parse(toml, "");
      point.assign(axis.key, value);
      read_plan(point);
    }
  }
  return toml;
}

}  // namespace

Recipe Recipe::from_toml(std::string_view text, std::string_view source) {
  return Recipe(checked_toml(Settings::parse(text, source)));
}

Recipe Recipe::with(const std::vector<std::string>& assignments) const {
  const auto settings = Settings::parse(toml_, "");
  for (const std::string_view assignment : assignments) {
    const auto equals = assignment.find('=');
    const auto key = trimmed(assignment.substr(0, equals));
    if (equals == std::string_view::npos || key.empty()) {
      fail<UsageError>("`{}`: expected key=value, such as classifier.c=100", assignment);
    }
    settings.assign(key, trimmed(assignment.substr(equals + 1)));
    settings.table("tune").erase(key);  // a value that is given is no longer searched for
  }
  return Recipe(checked_toml(settings));
}

bool Recipe::numeric() const { return Settings::parse(toml_, "").opted("numeric"); }

Recipe read_recipe(const std::filesystem::path& file) {
  constexpr std::size_t most_bytes = 1 << 20;
  std::ifstream stream(file, std::ios::binary);
  std::string text(most_bytes, '\0');
  stream.read(text.data(), most_bytes);
  if (!stream.eof())
    fail("{}: cannot read it as a recipe: expected a TOML file under 1 MB", file.string());
  text.resize(stream.gcount());
  return Recipe::from_toml(text, file.string());
}

std::map<std::string_view, std::string_view>& presets() {
  static std::map<std::string_view, std::string_view> texts{
#include "presets.inc"
  };
  return texts;
}

Recipe preset(std::string_view name) {
  const auto found = presets().find(name);
  if (found == presets().end())
    fail<UsageError>("unknown preset `{}`; expected one of {}", name, joined(preset_names()));
  return Recipe::from_toml(found->second, name);
}

std::vector<std::string> preset_names() {
  return each_of(presets(), [](const auto& entry) { return std::string(entry.first); });
}

}  // namespace skelkern
