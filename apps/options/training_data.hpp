#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "options/input_options.hpp"
#include "options/recipe_options.hpp"

namespace skelkern::cli {

/// DATA and the recipe, for `train` and `evaluate`. A feature file lends its descriptors, and its
/// recipe unless the user names one.
struct TrainingData {
  TrainingData(const std::filesystem::path& path, const RecipeOptions& recipe_options,
               const InputOptions& input, const RunOptions& run,
               const std::filesystem::path& output);

  /// What to learn from: the dataset, with its descriptors if they are stored.
  const ClipSource& source() const { return described ? *described : dataset; }

  const bool has_features;
  const bool lends_recipe;
  const Recipe recipe;
  const std::string recipe_name;
  const Dataset dataset;
  const std::unique_ptr<const ClipSource> described;  ///< Refers to `dataset`.
};

}  // namespace skelkern::cli
