#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace skelkern {

/// How clips become a model: preparation, descriptors, the classifier, how actions are
/// found in a sequence, and what to tune. A recipe is always valid, and spells out every default so
/// that it means the same for good.
class Recipe {
 public:
  /// Throws UsageError, naming `source` and the line.
  static Recipe from_toml(std::string_view text, std::string_view source = "recipe");

  const std::string& toml() const { return toml_; }
  /// A copy with values changed, each given as `key=value`: `classifier.c=100`,
  /// `descriptor.gamma=0.5` (every descriptor), `descriptor.0.order=2` (the first).
  Recipe with(const std::vector<std::string>& assignments) const;
  /// Whether labels are taken as numbers, which `numeric=true` asks for.
  bool numeric() const;

  bool operator==(const Recipe&) const = default;

 private:
  explicit Recipe(std::string toml) : toml_(std::move(toml)) {}
  std::string toml_;
};

Recipe read_recipe(const std::filesystem::path& file);

Recipe preset(std::string_view name);
std::vector<std::string> preset_names();

}  // namespace skelkern
