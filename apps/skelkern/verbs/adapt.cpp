#include "frame/verb.hpp"
#include "options/episode_options.hpp"
#include "options/input_options.hpp"
#include "options/recipe_options.hpp"
#include "skelkern/adaptation.hpp"
#include "skelkern/files.hpp"
#include "skelkern/stream.hpp"

namespace skelkern::cli {
namespace {

void declare_alignment_options(Command& command, AlignmentOptions& settings) {
  command.section("Alignment");
  command.number("--order", "R", &settings.order, {1, 3}, "Align moments up to this order");
  command.number("--mean-weight", "W", &settings.mean_weight, {0, 1e4},
                 "The weight of the class means");
  command.number("--scatter-weight", "W", &settings.scatter_weight, {0, 1e4},
                 "And of the scatter tensors");
  command.number("--dimensions", "N", &settings.dimensions, {1, 512},
                 "Of the space where the sets meet");
}

std::map<std::string, std::string> class_pairs(const std::vector<std::string>& texts) {
  std::map<std::string, std::string> pairs;
  for (const auto& text : texts) {
    const auto equals = text.find('=');
    if (equals == std::string::npos)
      fail<UsageError>("--same '{}': expected SOURCE_CLASS=TARGET_CLASS", text);
    if (!pairs.emplace(text.substr(0, equals), text.substr(equals + 1)).second)
      fail<UsageError>("--same names '{}' twice", text.substr(0, equals));
  }
  return pairs;
}

// Says what the two sets share, or begins the JSON with it.
Json introduce_domains(const Adaptation& domains, bool json) {
  const std::size_t targets = domains.target().size();
  const std::size_t joints = domains.target().layout()->joints.size();
  if (!json) {
    say("{} of the source and {} of the target share {} and the classes {}.",
        counted(domains.source().size(), "clip"), targets, counted(joints, "joint"),
        joined(domains.classes()));
  }
  return {{"classes", domains.classes()},
          {"joints", joints},
          {"source_clips", domains.source().size()},
          {"target_clips", targets}};
}

void print_adaptation(const Adaptation& domains, const std::vector<AdaptationResult>& results,
                      const EpisodeOptions& options, bool json) {
  Json all = introduce_domains(domains, json);
  Json::array_t methods;
  Table table("lrr", {"Training", "Accuracy", "so-hot's lead"});
  for (const auto& result : results) {
    auto leads = results.back().accuracies;
    for (std::size_t e = 0; e < leads.size(); ++e) leads[e] -= result.accuracies[e];
    const Estimate accuracy = estimate_mean(result.accuracies);
    const Estimate lead = estimate_mean(leads);
    table.add({result.method, with_margin(accuracy),
               &result == &results.back() ? "" : with_margin(lead)});
    methods.push_back({{"method", result.method},
                       {"accuracy", accuracy.mean},
                       {"margin", accuracy.margin},
                       {"lead", lead.mean},
                       {"lead_margin", lead.margin}});
  }
  all["methods"] = std::move(methods);
  if (json) return print_json(all);
  say("With {} of each class from the target, tested on others; 95% intervals over {}:\n",
      counted(options.shots, "clip"), counted(options.episodes, "episode"));
  table.print("  ");
}

void run_adapt(Command& command) {
  std::filesystem::path source;
  std::filesystem::path target;
  std::filesystem::path output;
  std::vector<std::string> same;
  EpisodeOptions options{.shots = 3, .episodes = 20};
  ProtocolOptions protocol;
  AlignmentOptions settings;
  command.argument("SOURCE", &source, "Many labelled clips, which must need no input options");
  command.argument("TARGET", &target, "Labelled clips like those that the model is for");
  command.option("-o,--output", "MODEL.h5", &output, "Train on all of both and write the model");
  command.option("--same", "SOURCE=TARGET", &same, "Two names for one class; may be repeated");
  command.section("Without -o, to compare ways of training");
  declare_episode_options(command, options, protocol);
  declare_alignment_options(command, settings);
  const RecipeOptions recipe_options(command);
  const InputOptions input(command);
  command.example("lab/ clinic/ -o clinic.h5");
  command.example("MSRAction3D/ UTKinect/ --same 'high throw=throw' --same 'hand clap=clapHands'");
  const Job job = command.parse();

  const Recipe recipe = recipe_options.recipe();
  const auto pairs = class_pairs(same);
  for (const char* name : {"--shots", "--queries", "--episodes", "--seed", "--protocol"}) {
    if (!output.empty() && command.given(name))
      fail<UsageError>("{} is for comparing; with -o, every clip of the target trains", name);
  }
  const Dataset target_data = input.open(target, job.run, output);
  const Dataset source_data = open_dataset(source, {}, job.run);
  source_data.check_not_replaced(output);
  const Adaptation domains(source_data, target_data, pairs, job.run);
  const ClipSource& tested = domains.target();
  if (!output.empty()) {
    const Model model = learn_stream(domains.train(recipe, settings, job.run), tested, job.run);
    save(remember_input(model, target_data), output);
    Json all = introduce_domains(domains, job.json);
    all["model"] = output.string();
    return job.json ? print_json(all) : say("Wrote {}", output.string());
  }

  protocol.benchmark = target_data.benchmark();
  options.ways = static_cast<int>(domains.classes().size());
  const auto episodes =
      draw_episodes(tested.infos(), make_protocol(tested, protocol, job.run).splits, options);
  print_adaptation(domains, domains.compare(recipe, episodes, settings, job.run), options,
                   job.json);
}

}  // namespace

extern const Verb adapt_verb = {"Train for one data set with the help of a larger one", run_adapt};

}  // namespace skelkern::cli
