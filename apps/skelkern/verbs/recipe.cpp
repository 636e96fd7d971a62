#include "frame/verb.hpp"
#include "options/recipe_options.hpp"
#include "results/trial.hpp"
#include "skelkern/files.hpp"

namespace skelkern::cli {
namespace {

void print_recipe(const Recipe& recipe, const std::vector<Choice>& choices, bool json) {
  if (json) {
    return print_json({{"toml", recipe.toml()}, {"chosen", choices_json(choices)}});
  }
  for (const Choice& choice : choices) say("# Training chose {}: {}", choice.setting, choice.value);
  write_output(recipe.toml().ends_with('\n') ? recipe.toml() : recipe.toml() + '\n');
}

void run_recipe(Command& command) {
  std::filesystem::path model_path;
  bool list = false;
  const Option model_option = command.optional_argument(
      "MODEL.h5", &model_path, "Print the recipe that this model was trained with");
  command.flag("--list", &list, "List the presets").excludes(model_option);
  const RecipeOptions options(command);
  command.example("--preset sck > mine.toml");
  command.example("model.h5");
  const Job job = command.parse();

  if (list) {
    if (job.json) return print_json({{"presets", preset_names()}});
    return write_line(joined(preset_names(), "\n"));
  }
  if (model_path.empty()) return print_recipe(options.recipe(), {}, job.json);
  if (options.given()) fail<UsageError>("give a model or a recipe's options, not both");
  if (!std::filesystem::exists(model_path) && !model_path.has_extension()) {
    fail("{0}: there is no such file. For a preset, give --preset {0}", model_path.string());
  }
  const Model model = load_model(model_path);
  print_recipe(model.recipe(), model.choices(), job.json);
}

}  // namespace

extern const Verb recipe_verb = {"Print a preset or a model's recipe as TOML, to read or to edit",
                                 run_recipe};

}  // namespace skelkern::cli
