#include "skelkern/segment.hpp"
#include "frame/verb.hpp"
#include "options/output_path.hpp"
#include "options/spotting_options.hpp"
#include "pages/timeline.hpp"
#include "results/event_text.hpp"
#include "skelkern/output.hpp"

namespace skelkern::cli {
namespace {

void run_segment(Command& command) {
  std::filesystem::path model_path;
  std::filesystem::path path;
  std::filesystem::path bouts;
  std::filesystem::path scores;
  std::filesystem::path page;
  bool summary = false;
  bool evaluate = false;
  double overlap = 0;
  command.argument("MODEL.h5", &model_path, "A model written by 'skelkern train'");
  command.argument("DATA", &path, "Recordings: a folder, a file or an archive");
  command.option("-o,--output", "SPANS.csv", &bouts,
                 "Write the bouts to a table that --labels reads, and print their summary");
  command.option("--scores", "FRAMES.csv", &scores, "Also write each frame's label and scores");
  command.option("--report", "PAGE.html", &page, "Also write a timeline to open in a browser");
  const Option evaluation =
      command.flag("--evaluate", &evaluate, "Compare the bouts with DATA's labelled spans");
  command
      .flag(
          "--summary", &summary,
          "For each recording and class: the bouts' number and lengths, and the time to the first")
      .excludes(evaluation);
  declare_overlap(command, overlap).needs(evaluation);
  const InputOptions input(command);
  command.example("model.h5 monday.csv");
  command.example("model.h5 sessions/ -o found.csv --report timeline.html");
  command.example("model.h5 sessions/ --labels spans.csv --evaluate");
  const Job job = command.parse();

  for (const auto* output : {&bouts, &scores, &page}) check_output(command, *output);
  for (const auto& [one, other] :
       {std::pair(&bouts, &scores), std::pair(&bouts, &page), std::pair(&scores, &page)}) {
    if (!one->empty() && !other->empty() &&
        weakly_canonical(absolute(*one)) == weakly_canonical(absolute(*other)))
      fail<UsageError>("{}: two outputs have this name", one->string());
  }
  const auto [model, options] = SpottingSetup(model_path, input, job.run);
  const Dataset data = open_dataset(path, options, job.run);
  for (const auto* output : {&bouts, &scores, &page}) data.check_not_replaced(*output);
  const auto found = segment(model, data.recordings(), Spotting::offline, job.run);
  const EventTrial trial{
      evaluate || !page.empty() ? score_events(found, overlap) : StreamEvaluation(), overlap};
  if (!bouts.empty()) write_bouts(found, bouts);
  if (!scores.empty()) write_frame_scores(found, scores);
  if (!page.empty())
    write_file(page, pages::timeline_page(path.string(), data.recordings().takes(), found, trial,
                                          job.run));

  if (evaluate) return print_comparison(trial, found, path, job);
  if (!job.json && (summary || !bouts.empty())) return print_bout_summary(found);
  if (summary) {
    for (const Json& row : bout_summary_json(found)) print_json_line(row);
    return;
  }
  for (const Segmentation& one : found) print_events(one.events, job.json, Spotting::offline);
}

}  // namespace

extern const Verb segment_verb = {"Find what happened when in whole recordings", run_segment};

}  // namespace skelkern::cli
