#include "options/recipe_options.hpp"

namespace skelkern::cli {

RecipeOptions::RecipeOptions(Command& command) {
  command.section("Recipe");
  const Option preset =
      command.option("--preset", "NAME", &preset_, "A built-in recipe; 'default' if none is named")
          .one_of(preset_names());
  command
      .option("--config", "FILE.toml", &config_,
              "A recipe of your own; 'skelkern recipe' prints one to start from")
      .excludes(preset);
  command.option("--set", "KEY=VALUE", &assignments_,
                 "Change one value of the recipe, such as descriptor.gamma=0.5; may be repeated");
  command.section("Options");
}

void RecipeOptions::offer_numeric(Command& command) const {
  command.flag("--numeric", &numeric_,
               "Take each label as a number to predict, such as a score or an age");
}

Recipe RecipeOptions::recipe() const {
  return changed(config_.empty() ? preset(preset_name()) : read_recipe(config_));
}

Recipe RecipeOptions::changed(const Recipe& base) const {
  auto assignments = assignments_;
  if (numeric_) assignments.emplace_back("numeric=true");
  return assignments.empty() ? base : base.with(assignments);
}

std::string RecipeOptions::name() const {
  return changed_name(config_.empty() ? preset_name() : config_.string());
}

std::string RecipeOptions::changed_name(const std::string& base) const {
  return assignments_.empty() ? base : base + " with " + joined(assignments_);
}

}  // namespace skelkern::cli
