#include "frame/verb.hpp"
#include "options/output_path.hpp"
#include "options/recipe_options.hpp"
#include "pages/report.hpp"
#include "results/trial.hpp"
#include "skelkern/output.hpp"
#include "skelkern/synth.hpp"

namespace skelkern::cli {
namespace {

void print_next_steps() {
  say("\nThese clips are synthetic, so the figure says nothing of real recordings. Next:\n"
      "  skelkern demo --report report.html     see the mistakes as moving stick figures\n"
      "  skelkern info YOUR_DATA                check how your own files are read\n"
      "  skelkern evaluate YOUR_DATA            measure accuracy on them");
}

void run_demo(Command& command) {
  SynthOptions synth;
  std::filesystem::path page;
  bool list_all = false;
  command.option("--report", "PAGE.html", &page, "Also write a page to open in a browser");
  command.flag("--all", &list_all, "List every confusion and wrong clip");
  command.option("--seed", "N", &synth.seed, "Another seed makes other people").show_default();
  const RecipeOptions recipe_options(command);
  command.example("--report report.html");
  command.example("--preset textbook-sck");
  const Job job = command.parse();

  const Recipe recipe = recipe_options.recipe();
  check_output(command, page);
  const auto clips = synthesise(synth);
  Trial trial{.data = "synthetic motion",
              .recipe = recipe_options.name(),
              .clips = clips->infos(),
              .protocol = make_protocol(*clips, {.name = "odd-even"}, job.run)};
  const std::string report = pages::run_trial(trial, *clips, recipe, !page.empty(), job.run);
  if (!page.empty()) write_file(page, report);
  if (job.json) {
    Json result = trial_json(trial, Detail::full);
    result["synthetic"] = true;
    return print_json(result);
  }
  print_trial(trial, list_all ? Detail::full : Detail::brief);
  if (!page.empty()) say("Wrote {}", page.string());
  print_next_steps();
}

}  // namespace

extern const Verb demo_verb = {"Train and evaluate on synthetic motion; needs no data", run_demo};

}  // namespace skelkern::cli
