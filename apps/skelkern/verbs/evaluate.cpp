#include "frame/verb.hpp"
#include "options/spotting_options.hpp"
#include "options/training_data.hpp"
#include "pages/report.hpp"
#include "pages/timeline.hpp"
#include "results/recordings_trial.hpp"
#include "results/trial.hpp"
#include "skelkern/output.hpp"

namespace skelkern::cli {
namespace {

void declare_protocol_options(Command& command, ProtocolOptions& options) {
  command.section("Protocol");
  const Option protocol = command
                              .option("--protocol", "NAME", &options.name,
                                      "How to split the clips; by default the data's usual way")
                              .one_of(protocol_names());
  command
      .option("--train-subjects", "1,3,5", &options.train_subjects,
              "Train on these subjects and test on the others")
      .comma_separated()
      .excludes(protocol);
  command.number("--folds", "K", &options.folds, {2, 1000}, "The number of folds of k-fold");
  command.option("--seed", "N", &options.seed, "For splits that are drawn at random")
      .show_default();
}

void settle_on_k_fold(ProtocolOptions& options) {
  if (options.name.empty() && options.train_subjects.empty()) options.name = "k-fold";
  if (options.name != "k-fold") fail<UsageError>("--folds is for --protocol k-fold only");
}

void evaluate_whole(const Trial& trial, const TrainingData& data, const EventTrial& asked,
                    const std::filesystem::path& page, const Job& job) {
  if (data.has_features)
    fail<UsageError>("--recordings needs the recordings, and not their features");
  const RecordingsTrial done(trial, data.dataset, data.recipe, asked, job.run);
  if (!page.empty())
    write_file(page, pages::timeline_page(trial.data, data.dataset.recordings().takes(),
                                          done.found(), done.events(), job.run));
  if (job.json) return print_json(done.json());
  done.print();
  if (!page.empty()) say("Wrote {}", page.string());
}

void run_evaluate(Command& command) {
  std::filesystem::path path;
  std::filesystem::path page;
  bool list_all = false;
  bool whole = false;
  bool live = false;
  EventTrial events;
  ProtocolOptions protocol;
  command.argument("DATA", &path, "Labelled clips: a folder, a file, an archive or a feature file");
  command.option("--report", "PAGE.html", &page, "Also write a page to open in a browser");
  command.flag("--all", &list_all, "List every split, confusion and wrong clip");
  const Option recordings = command.flag(
      "--recordings", &whole,
      "Find the actions in whole recordings, as 'segment' does, in place of labelling clips");
  command.flag("--live", &live, "Find them as 'stream --early' does").needs(recordings);
  declare_overlap(command, events.overlap).needs(recordings);
  declare_protocol_options(command, protocol);
  const RecipeOptions recipe_options(command);
  recipe_options.offer_numeric(command);
  const InputOptions input(command);
  command.example("recordings/ --report report.html");
  command.example("sessions/ --labels spans.csv --recordings");
  command.example("walks/ --labels gait_scores.csv --numeric");
  command.example("MSRAction3D/ --preset sck --protocol ten-splits");
  command.example("clips.h5 --train-subjects 1,3,5 --set descriptor.gamma=0.5 --json");
  const Job job = command.parse();
  if (command.given("--folds")) settle_on_k_fold(protocol);

  const TrainingData data(path, recipe_options, input, job.run, page);
  protocol.benchmark = data.dataset.benchmark();
  protocol.numeric = data.recipe.numeric();
  if (whole && protocol.numeric)
    fail<UsageError>("--recordings finds classes of action, and not numbers");
  Trial trial{.data = path.string(),
              .recipe = data.recipe_name,
              .clips = data.dataset.infos(),
              .protocol = make_protocol(data.dataset, protocol, job.run)};
  events.spotting = live ? Spotting::early : Spotting::offline;
  if (whole) return evaluate_whole(trial, data, events, page, job);
  const std::string report =
      pages::run_trial(trial, data.source(), data.recipe, !page.empty(), job.run);
  if (!page.empty()) write_file(page, report);
  if (job.json) return print_json(trial_json(trial, Detail::full));
  print_trial(trial, list_all ? Detail::full : Detail::brief);
  if (!page.empty()) say("Wrote {}", page.string());
}

}  // namespace

extern const Verb evaluate_verb = {"Measure accuracy on people that the model has not seen",
                                   run_evaluate};

}  // namespace skelkern::cli
