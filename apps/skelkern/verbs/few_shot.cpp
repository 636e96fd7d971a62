#include "frame/verb.hpp"
#include "options/episode_options.hpp"
#include "options/input_options.hpp"
#include "options/recipe_options.hpp"
#include "skelkern/evaluation.hpp"

namespace skelkern::cli {
namespace {

void run_few_shot(Command& command) {
  std::filesystem::path path;
  EpisodeOptions options;
  ProtocolOptions protocol;
  command.argument("DATA", &path, "Labelled clips: a folder, a file or an archive");
  command.number("--ways", "N", &options.ways, {2, 10000}, "Classes in each episode");
  declare_episode_options(command, options, protocol);
  const RecipeOptions recipe_options(command);
  const InputOptions input(command);
  command.example("MSRAction3D/ --ways 5 --shots 1");
  command.example("recordings/ --shots 5 --set classifier.kind=subspace");
  const Job job = command.parse();

  const bool tunes = options.shots > 1;
  const Recipe recipe = tunes ? recipe_options.recipe() : without_tuning(recipe_options.recipe());
  if (recipe.numeric()) fail<UsageError>("episodes are of classes, and the recipe is numeric");
  const Dataset data = input.open(path, job.run);
  protocol.benchmark = data.benchmark();
  const Protocol sides = make_protocol(data, protocol, job.run);
  const Protocol drawn{.splits = draw_episodes(data.infos(), sides.splits, options),
                       .copies = sides.copies};
  std::vector<double> accuracies;
  for (const auto& episode : evaluate(data, recipe, drawn, job.run).splits)
    accuracies.push_back(episode.accuracy);
  const Estimate accuracy = estimate_mean(accuracies);

  if (job.json) {
    return print_json({{"accuracy", accuracy.mean},
                       {"margin", accuracy.margin},
                       {"ways", options.ways},
                       {"shots", options.shots},
                       {"protocol", sides.name},
                       {"recipe", recipe_options.name()},
                       {"tuned", tunes},
                       {"episodes", accuracies}});
  }
  say("{}-way {}-shot accuracy: {} (95% interval over {})", options.ways, options.shots,
      with_margin(accuracy), counted(accuracies.size(), "episode"));
  say("Recipe: {}{}", recipe_options.name(), tunes ? "" : "; one shot leaves nothing to tune on");
  say("Shots and queries lie on either side of {}: {}", sides.name, sides.description);
}

}  // namespace

extern const Verb few_shot_verb = {"Measure accuracy with only a few clips of each class",
                                   run_few_shot};

}  // namespace skelkern::cli
