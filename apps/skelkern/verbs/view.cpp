#include "frame/verb.hpp"
#include "options/input_options.hpp"
#include "options/recipe_options.hpp"
#include "pages/viewer.hpp"

namespace skelkern::cli {
namespace {

void run_view(Command& command) {
  std::filesystem::path path;
  std::filesystem::path page;
  double megabytes = pages::usual_page_megabytes;
  command.argument("DATA", &path, "A folder, a file or an archive; it needs no labels");
  command.option("-o,--output", "PAGE.html", &page, "The page to write").required();
  command.number("--page-size", "MB", &megabytes, {0.1, 400},
                 "Keep the page to about this size, with fewer frames and then fewer clips");
  const RecipeOptions recipe_options(command);
  const InputOptions input(command);
  command.example("recordings/ -o clips.html");
  command.example("take_1.bvh --preset sck -o take_1.html");
  const Job job = command.parse();

  const Recipe recipe = recipe_options.recipe();
  const Dataset data = input.open(path, job.run, page);
  const std::size_t shown = pages::write_viewer(data, path.string(), recipe, recipe_options.name(),
                                                megabytes, page, job.run);
  if (job.json) {
    return print_json({{"page", page.string()}, {"clips", data.size()}, {"shown", shown}});
  }
  if (shown == data.size()) return say("Wrote {} with {}", page.string(), counted(shown, "clip"));
  say("Wrote {} with {} of {}; --page-size or --subjects shows others", page.string(),
      with_commas(shown), counted(data.size(), "clip"));
}

}  // namespace

extern const Verb view_verb = {"Write a page of the clips as moving stick figures", run_view};

}  // namespace skelkern::cli
