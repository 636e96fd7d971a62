#include "benchmarks/driver.hpp"

#include <algorithm>
#include <chrono>

#include "frame/process.hpp"
#include "options/input_options.hpp"
#include "output/console.hpp"
#include "output/json.hpp"
#include "output/table.hpp"
#include "skelkern/evaluation.hpp"
#include "skelkern/natural_order.hpp"
#include "skelkern/protocols.hpp"

namespace skelkern::cli {
namespace {

/// What the user asked to have changed in the benchmark's table.
struct Adjustments {
  std::vector<std::string> only{};
  std::string protocol{};
  bool ablations = false;
};

void add_ablations(std::vector<Entry>& entries) {
  const auto add = [&](const std::string& name, const std::string& change) {
    const Entry entry{.preset = name, .changes = {change}};
    const auto same = [&](const Entry& e) {
      return e.preset == name && e.changes == entry.changes;
    };
    if (std::ranges::none_of(entries, same)) entries.push_back(entry);
  };
  for (const char* name : {"sck", "sck-plus"}) add(name, "descriptor.order=2");
  for (const double gamma : {0.1, 0.25, 0.36, 0.5, 0.75, 1.0}) {
    add("sck", fmt::format("descriptor.gamma={:.2f}", gamma));
  }
}

std::vector<Entry> entries_to_run(const Benchmark& benchmark, const Adjustments& asked) {
  std::vector<Entry> entries = benchmark.entries;
  if (!asked.protocol.empty()) {
    std::erase_if(entries, [](const Entry& entry) { return !entry.protocol.empty(); });
  }
  if (asked.ablations) add_ablations(entries);
  std::erase_if(entries, [&](const Entry& entry) {
    return !asked.only.empty() && std::ranges::count(asked.only, entry.preset) == 0;
  });
  for (Entry& entry : entries) {
    if (!entry.protocol.empty()) continue;
    entry.protocol = asked.protocol.empty() ? benchmark.protocol : asked.protocol;
  }
  return entries;
}

Json entry_json(const Entry& entry, const Protocol& protocol, const Evaluation& evaluation,
                double seconds) {
  return {{"preset", entry.preset},
          {"changes", entry.changes},
          {"protocol", entry.protocol},
          {"protocol_description", protocol.description},
          {"splits", evaluation.splits.size()},
          {"accuracy", evaluation.accuracy},
          {"spread", evaluation.spread},
          {"dimensions", evaluation.dimensions},
          {"seconds", seconds},
          {"published", entry.published.empty() ? Json() : Json(entry.published)},
          {"published_size", entry.published_size == 0 ? Json() : Json(entry.published_size)}};
}

Table::Row entry_row(const Entry& entry, const Evaluation& evaluation, double seconds) {
  return {entry.preset + " " + joined(entry.changes, " "),
          entry.protocol,
          fmt::format("{:.1f}", 100 * evaluation.accuracy),
          evaluation.splits.size() > 1 ? fmt::format("± {:.1f}", 100 * evaluation.spread) : "",
          entry.published,
          with_commas(evaluation.dimensions),
          entry.published_size == 0 ? "" : with_commas(entry.published_size),
          fmt::format("{:.1f}", seconds)};
}

void declare_adjustments(Command& command, const Benchmark& benchmark, Adjustments& asked) {
  std::vector<std::string> presets;
  for (const Entry& entry : benchmark.entries) presets.push_back(entry.preset);
  command.option("--only", "A,B", &asked.only, "Run only the rows of these presets")
      .comma_separated()
      .one_of(distinct(presets));
  command.option("--protocol", "NAME", &asked.protocol, "In place of " + benchmark.protocol)
      .one_of(protocol_names());
  command.flag("--ablations", &asked.ablations, "Add rows for order 2 and for a range of gamma");
}

void run_table(const Benchmark& benchmark, std::span<const std::string> arguments) {
  Command command("skelkern-" + benchmark.name,
                  "Print our accuracy on " + benchmark.title + " beside the published figures",
                  arguments);
  std::filesystem::path path;
  Adjustments asked;
  command.argument("DATA", &path, "The data set's folder or archive, as it was downloaded");
  declare_adjustments(command, benchmark, asked);
  const InputOptions input(command);
  command.example("DATA");
  command.example("DATA --only sck --ablations");
  const Job job = command.parse();

  const Dataset data = input.open(path, job.run);
  if (data.benchmark() != benchmark.name) {
    job.run.warn(fmt::format("{} was not recognised as {}, so the published figures may not apply",
                             path.string(), benchmark.title));
  }
  Json::array_t rows;
  Table table("llrlrrrr", {"recipe", "protocol", "accuracy", "", "published", "size",
                           "published size", "seconds"});
  std::vector<std::string> protocols;
  for (const Entry& entry : entries_to_run(benchmark, asked)) {
    const auto start = std::chrono::steady_clock::now();
    const Protocol protocol =
        make_protocol(data, {.name = entry.protocol, .benchmark = data.benchmark()}, job.run);
    const auto result = evaluate(data, preset(entry.preset).with(entry.changes), protocol, job.run);
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    rows.push_back(entry_json(entry, protocol, result, spent.count()));
    table.add(entry_row(entry, result, spent.count()));
    protocols.push_back(entry.protocol + ": " + protocol.description);
  }
  const std::string labels = command.given("--labels") ? "from --labels" : "as distributed";
  if (job.json) {
    return print_json(
        {{"title", benchmark.title}, {"clips", data.size()}, {"labels", labels}, {"rows", rows}});
  }
  say("{}: {}, labels {}\n", benchmark.title, counted(data.size(), "clip"), labels);
  table.print();
  say("\n{}", joined(distinct(protocols), "\n"));
  say("The published figures are those of the method's authors, who do not name their splits.\n{}",
      benchmark.remark);
}

}  // namespace

int run_benchmark(const Benchmark& benchmark, int argc, char** argv) {
  return run_program(argc, argv, [&](auto arguments) { run_table(benchmark, arguments); });
}

}  // namespace skelkern::cli
