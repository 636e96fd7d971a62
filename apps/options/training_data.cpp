#include "options/training_data.hpp"

#include <fmt/core.h>

#include "skelkern/files.hpp"

namespace skelkern::cli {

TrainingData::TrainingData(const std::filesystem::path& path, const RecipeOptions& recipe_options,
                           const InputOptions& input, const RunOptions& run,
                           const std::filesystem::path& output)
    : is_feature_file_(is_feature_file(path)),
      lends_recipe_(is_feature_file_ && !recipe_options.names_recipe()),
      recipe_(lends_recipe_ ? recipe_options.changed(recipe_of_features(path))
                            : recipe_options.recipe()),
      recipe_name_(lends_recipe_ ? recipe_options.changed_name("the features' recipe")
                                 : recipe_options.name()),
      dataset_(input.open(path, run, output)),
      described_(is_feature_file_ ? with_features(dataset_, path) : nullptr) {
  const Shard shard = is_feature_file_ ? shard_of_features(path) : Shard{};
  if (shard.count == 1) return;
  run.warn(fmt::format("{} is only shard {} of {}; `skelkern merge` joins them", path.string(),
                       shard.number, shard.count));
}

}  // namespace skelkern::cli
