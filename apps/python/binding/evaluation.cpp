#include "pages/report.hpp"
#include "pages/timeline.hpp"
#include "python/binding/jobs.hpp"
#include "results/recordings_trial.hpp"
#include "skelkern/output.hpp"

namespace skelkern::python {
namespace {

struct Asked {
  std::string data_name;
  std::string recipe_name;
  ProtocolOptions protocol;
  std::optional<cli::EventTrial> events;  // if whole recordings are to be searched
  bool with_report = false;
};

Asked asked_by(const py::dict& fields) {
  Asked asked{fields["data_name"].cast<std::string>(),
              fields["recipe_name"].cast<std::string>(),
              {.name = fields["protocol"].cast<std::string>(),
               .train_subjects = fields["train_subjects"].cast<std::vector<std::string>>(),
               .folds = fields["folds"].cast<int>(),
               .seed = fields["seed"].cast<std::uint64_t>()},
              {},
              fields["report"].cast<bool>()};
  if (fields["recordings"].cast<bool>()) {
    asked.events = {.overlap = fields["overlap"].cast<double>(),
                    .spotting = fields["live"].cast<bool>() ? Spotting::early : Spotting::offline};
  }
  return asked;
}

// What `skelkern evaluate` would print with --json, and the page that it would write.
std::pair<std::string, std::string> evaluated(const Dataset& given, const Recipe& recipe,
                                              Asked asked, const RunOptions& run) {
  const Dataset data = recipe.numeric() ? given : with_background_class(given);
  asked.protocol.benchmark = data.benchmark();
  asked.protocol.numeric = recipe.numeric();
  cli::Trial trial{.data = asked.data_name,
                   .recipe = asked.recipe_name,
                   .clips = data.infos(),
                   .protocol = make_protocol(data, asked.protocol, run)};
  if (!asked.events) {
    std::string page = pages::run_trial(trial, data, recipe, asked.with_report, run);
    return {cli::json_text(trial_json(trial, cli::Detail::full)), std::move(page)};
  }
  const cli::RecordingsTrial done(trial, data, recipe, *asked.events, run);
  return {cli::json_text(done.json()),
          asked.with_report ? pages::timeline_page(trial.data, data.recordings().takes(),
                                                   done.found(), done.events(), run)
                            : ""};
}

}  // namespace

void bind_evaluation(py::module_& module) {
  module.def("evaluate",
             [](const Dataset& data, const Recipe& recipe, const py::dict& fields, py::handle run) {
               return result_of(run, std::bind_front(evaluated, data, recipe, asked_by(fields)));
             });
  module.def("write_file",
             [](const std::string& path, const std::string& bytes) { write_file(path, bytes); });
}

}  // namespace skelkern::python
