#include "options/training_data.hpp"

#include <fmt/core.h>

#include "skelkern/files.hpp"

namespace skelkern::cli {

TrainingData::TrainingData(const std::filesystem::path& path, const RecipeOptions& recipe_options,
                           const InputOptions& input, const RunOptions& run,
                           const std::filesystem::path& output)
    : has_features(is_feature_file(path)),
      lends_recipe(has_features && !recipe_options.names_recipe()),
      recipe(lends_recipe ? recipe_options.changed(recipe_of_features(path))
                          : recipe_options.recipe()),
      recipe_name(lends_recipe ? recipe_options.changed_name("the features' recipe")
                               : recipe_options.name()),
      dataset(has_features || recipe.numeric()
                  ? input.open(path, run, output)
                  : with_background_class(input.open(path, run, output))),
      described(has_features ? with_features(dataset, path) : nullptr) {
  const Shard shard = has_features ? shard_of_features(path) : Shard{};
  if (shard.count == 1) return;
  run.warn(fmt::format("{} is only shard {} of {}; `skelkern merge` joins them", path.string(),
                       shard.number, shard.count));
}

}  // namespace skelkern::cli
