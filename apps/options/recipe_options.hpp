#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "frame/command.hpp"
#include "skelkern/recipe.hpp"

namespace skelkern::cli {

/// --preset, --config and --set. Construct it before Command::parse, and ask it afterwards.
class RecipeOptions {
 public:
  explicit RecipeOptions(Command& command);
  RecipeOptions(const RecipeOptions&) = delete;
  RecipeOptions& operator=(const RecipeOptions&) = delete;
  ~RecipeOptions() = default;

  /// Adds --numeric.
  void offer_numeric(Command& command) const;

  Recipe recipe() const;
  /// For people: `default`, or `mine.toml with classifier.c=10`.
  std::string name() const;
  /// Whether the user gave any of the three.
  bool given() const { return names_recipe() || !assignments_.empty(); }
  bool names_recipe() const { return !preset_.empty() || !config_.empty(); }

  /// Some other recipe, and its name, after --set.
  Recipe changed(const Recipe& base) const;
  std::string changed_name(const std::string& base) const;

 private:
  std::string preset_name() const { return preset_.empty() ? "default" : preset_; }

  // The parser fills these through pointers, even in an object declared const.
  mutable std::string preset_;
  mutable std::filesystem::path config_;
  mutable std::vector<std::string> assignments_;
  mutable bool numeric_ = false;
};

}  // namespace skelkern::cli
