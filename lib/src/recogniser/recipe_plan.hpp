#pragma once

#include <map>
#include <string>
#include <vector>

#include "descriptor/descriptor.hpp"
#include "learn/learner.hpp"
#include "sequence/detector.hpp"
#include "skeleton/preparation/preparation.hpp"
#include "skelkern/recipe.hpp"

namespace skelkern {

/// A recipe value to try several ways. The values are TOML text.
struct GridAxis {
  std::string key{};
  std::vector<std::string> values{};
};

/// A recipe, read into the things that carry it out.
struct RecipePlan {
  Preparation preparation{};
  std::vector<DescriptorRecipe> descriptors{};
  LearnerMaker make_learner{};
  sequence::SequencePlan sequence;
  bool confidences = false;  ///< Whether they weigh the pooling.
  bool restores = false;     ///< Whether the model has a Restorer.
  bool numeric = false;
  Tuning tuning{};
  std::vector<GridAxis> grid{};           ///< What train() searches.
  std::vector<GridAxis> sequence_grid{};  ///< And learn_stream().

  bool may_mirror() const;
};

/// Checks the settings, and fills in their defaults.
RecipePlan read_plan(const Settings& recipe);
RecipePlan plan_of(const Recipe& recipe);

/// One point of a recipe's grid: the recipe with those values set.
struct Candidate {
  Recipe recipe;
  std::vector<Choice> choices{};
};

/// With no axes, the recipe itself.
std::vector<Candidate> candidates_of(const Recipe& recipe, const std::vector<GridAxis>& grid);

/// The presets' TOML by name. The toolbox adds its own before main() begins.
std::map<std::string_view, std::string_view>& presets();

}  // namespace skelkern
