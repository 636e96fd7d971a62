#include <algorithm>
#include <ctime>

#include "frame/verb.hpp"
#include "options/input_options.hpp"
#include "skelkern/evaluation.hpp"
#include "skelkern/protocols.hpp"

namespace skelkern::cli {
namespace {

// A change to the preset `sck`.
struct Variant {
  std::string group{};
  std::string name{};
  std::vector<std::string> assignments{};
};

void add_orders(std::vector<Variant>& variants) {
  for (const std::string pooling : {"average", "max", "exapro"}) {
    variants.push_back(
        {"orders",
         "order 1, " + pooling,
         {"descriptor.order=1", "descriptor.gamma=1", "descriptor.pooling=" + pooling}});
  }
  for (const std::string order : {"1", "2", "3"})
    variants.push_back({"orders", "order " + order + ", gamma", {"descriptor.order=" + order}});
}

void add_normalisations(std::vector<Variant>& variants) {
  const auto add = [&](const std::string& name, const std::vector<std::string>& assignments) {
    variants.push_back({"normalisations", name, assignments});
  };
  add("none", {"descriptor.gamma=1"});
  for (const std::string curve : {"gamma", "maxexp", "axmin", "asinhe", "sigme", "slices"})
    add("spectral " + curve, {"descriptor.spectral=" + curve});
  add("entrywise gamma", {"descriptor.gamma=1", "descriptor.entry-gamma=0.36"});
  for (const std::string curve : {"maxexp", "axmin", "asinhe", "sigme"})
    add("entrywise " + curve, {"descriptor.gamma=1", "descriptor.entrywise=" + curve});
  for (const std::string curve : {"maxexp", "fast-maxexp"})
    add("order 2, spectral " + curve, {"descriptor.order=2", "descriptor.spectral=" + curve});
}

void add_distances(std::vector<Variant>& variants) {
  const std::string matrix =
      "descriptor=[{ kind = 'body', joints = 'limbs', streams = 'positions', gamma = 1 }]";
  for (const std::string kind : {"nearest", "distance-svm"}) {
    for (const std::string distance :
         {"euclidean", "log-euclidean", "power-euclidean", "cholesky", "airm", "jbld"}) {
      variants.push_back(
          {"distances",
           kind + ", " + distance,
           {matrix, "mirror=false", "classifier.kind=" + kind, "classifier.distance=" + distance}});
    }
  }
}

std::vector<Variant> variants_of(const std::vector<std::string>& groups) {
  std::vector<Variant> variants;
  add_orders(variants);
  add_normalisations(variants);
  add_distances(variants);
  std::erase_if(variants, [&](const Variant& variant) {
    return !groups.empty() && std::ranges::count(groups, variant.group) == 0;
  });
  return variants;
}

Json compare_on(const Dataset& data, const Protocol& protocol, const std::vector<Variant>& variants,
                const Job& job) {
  Json::array_t rows;
  Table table("llrrr", {"Group", "Variant", "Dimensions", "Accuracy", "CPU seconds"});
  RunOptions quiet = job.run;
  quiet.on_progress = nullptr;
  for (const auto& variant : variants) {
    job.run.progress("comparing", rows.size(), variants.size());
    const std::clock_t start = std::clock();
    const Evaluation result =
        evaluate(data, preset("sck").with(variant.assignments), protocol, quiet);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    table.add({variant.group, variant.name, with_commas(result.dimensions),
               percent(result.accuracy), fmt::format("{:.2f}", seconds)});
    rows.push_back({{"group", variant.group},
                    {"variant", variant.name},
                    {"set", variant.assignments},
                    {"dimensions", result.dimensions},
                    {"accuracy", result.accuracy},
                    {"spread", result.spread},
                    {"cpu_seconds", seconds}});
  }
  job.run.progress("comparing", rows.size(), variants.size());
  if (!job.json) {
    say("Variants of sck on {}: {}\n", protocol.name, protocol.description);
    table.print("  ");
  }
  return {{"protocol", protocol.name}, {"variants", rows}};
}

void run_compare(Command& command) {
  std::filesystem::path path;
  std::vector<std::string> groups;
  ProtocolOptions protocol;
  command.argument("DATA", &path, "Labelled clips: a folder, a file or an archive");
  command.option("--only", "GROUPS", &groups, "Compare only these")
      .comma_separated()
      .one_of({"orders", "normalisations", "distances"});
  command
      .option("--protocol", "NAME", &protocol.name,
              "How to split the clips; by default the data's usual way")
      .one_of(protocol_names());
  const InputOptions input(command);
  command.example("Florence3D/");
  command.example("recordings/ --only orders,distances --json");
  const Job job = command.parse();

  const Dataset data = input.open(path, job.run);
  protocol.benchmark = data.benchmark();
  const Json result =
      compare_on(data, make_protocol(data, protocol, job.run), variants_of(groups), job);
  if (job.json) print_json(result);
}

}  // namespace

extern const Verb compare_verb = {"Compare orders, power normalisations and matrix distances",
                                  run_compare};

}  // namespace skelkern::cli
