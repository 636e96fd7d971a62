#include <algorithm>

#include "frame/verb.hpp"
#include "options/training_data.hpp"
#include "results/findings.hpp"
#include "skelkern/files.hpp"

namespace skelkern::cli {
namespace {

void run_train(Command& command) {
  std::filesystem::path path;
  std::filesystem::path output;
  command.argument("DATA", &path, "Labelled clips: a folder, a file, an archive or a feature file");
  command.option("-o,--output", "MODEL.h5", &output, "The model file to write").required();
  const RecipeOptions recipe_options(command);
  recipe_options.offer_numeric(command);
  const InputOptions input(command);
  command.example("recordings/ -o model.h5");
  command.example("MSRAction3D/ --subjects 1,3,5,7,9 --preset sck -o model.h5");
  const Job job = command.parse();

  const TrainingData data(path, recipe_options, input, job.run, output);
  const Model model = train_fully(data.dataset, data.source(), data.recipe, job.run);
  save(model, output);

  const std::size_t labelled = std::ranges::count_if(
      data.dataset.infos(), [](const ClipInfo& clip) { return !clip.label.empty(); });
  if (job.json) {
    return print_json({{"model", output.string()},
                       {"recipe", data.recipe_name},
                       {"clips", labelled},
                       {"classes", model.classes()},
                       {"layout", model.layout()->name},
                       {"chosen", choices_json(model.choices())},
                       {"influences", influences_json(model.influences())}});
  }
  say("Trained {} on {} {}.", data.recipe_name, counted(labelled, "clip"),
      model.numeric() ? "with a number each" : "of " + counted(model.classes().size(), "class"));
  print_findings(model.influences(), model.choices());
  say("\nWrote {}", output.string());
}

}  // namespace

extern const Verb train_verb = {"Train on all the clips and write one self-contained model file",
                                run_train};

}  // namespace skelkern::cli
