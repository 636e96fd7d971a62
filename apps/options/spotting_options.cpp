#include "options/spotting_options.hpp"
#include <set>
#include "skelkern/files.hpp"
#include "skelkern/stream.hpp"

namespace skelkern::cli {

Option declare_overlap(Command& command, double& overlap) {
  overlap = 0.3;
  return command.number("--overlap", "IOU", &overlap, {0.01, 1},
                        "The least intersection over union of a hit");
}

ReadOptions uncut(ReadOptions given) {
  if (!given.window.empty() || given.stills)
    fail<UsageError>("--window and --stills do not apply: it finds where actions start and end");
  given.window = "none";
  return given;
}

SpottingSetup::SpottingSetup(const std::filesystem::path& model_path, const InputOptions& input,
                             const RunOptions& run)
    : model(load_model(model_path)), options(uncut(input.options())) {
  if (options.rate > 0) model = heeding_times(model, run);
  options = options_for(model, options);
}

void print_comparison(const EventTrial& trial, std::span<const Segmentation> found,
                      const std::filesystem::path& data, const Job& job) {
  if (trial.evaluation.counts.actions == 0) {
    job.run.warn(fmt::format(
        "{}: no span is labelled with a class of the model, so every event is a false alarm; "
        "--labels names a table of spans",
        data.string()));
  }
  std::set<std::string> lacking;
  for (const Segmentation& one : found) {
    for (const LabelledSpan& span : one.recording.spans) {
      if (std::ranges::count(one.classes, span.label) == 0) lacking.insert(span.label);
    }
  }
  lacking.erase(std::string(reviewed_label));
  if (!lacking.empty() && trial.evaluation.counts.actions > 0)
    job.run.warn("the model lacks these labels, so their spans count as background: " +
                 joined(std::vector(lacking.begin(), lacking.end())));
  job.json ? print_json(event_trial_json(trial)) : print_event_trial(trial);
}

}  // namespace skelkern::cli
