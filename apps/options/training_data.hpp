#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "options/input_options.hpp"
#include "options/recipe_options.hpp"

namespace skelkern::cli {

/// DATA and the recipe, for `train` and `evaluate`. A feature file lends its descriptors, and its
/// recipe unless the user names one.
class TrainingData {
 public:
  TrainingData(const std::filesystem::path& path, const RecipeOptions& recipe_options,
               const InputOptions& input, const RunOptions& run,
               const std::filesystem::path& output);
  TrainingData(const TrainingData&) = delete;
  TrainingData& operator=(const TrainingData&) = delete;
  ~TrainingData() = default;

  const Recipe& recipe() const { return recipe_; }
  const std::string& recipe_name() const { return recipe_name_; }
  const Dataset& dataset() const { return dataset_; }
  /// What to learn from: dataset(), with its descriptors if they are stored.
  const ClipSource& source() const { return described_ ? *described_ : dataset_; }

 private:
  bool is_feature_file_;
  bool lends_recipe_;
  Recipe recipe_;
  std::string recipe_name_;
  Dataset dataset_;
  std::unique_ptr<const ClipSource> described_;
};

}  // namespace skelkern::cli
