#include <map>

#include "frame/verb.hpp"
#include "options/spotting_options.hpp"
#include "skelkern/segment.hpp"

namespace skelkern::cli {
namespace {

struct Counted {
  std::string recording{};
  std::vector<Repetition> repetitions{};

  std::map<std::string, std::size_t> by_class() const {
    std::map<std::string, std::size_t> counts;
    for (const Repetition& one : repetitions) ++counts[one.label];
    return counts;
  }
};

// A recording in which nobody was seen has its line too.
std::vector<Counted> named(const Dataset& data, std::vector<std::vector<Repetition>> found) {
  std::vector<Counted> all;
  for (std::size_t i = 0; i < found.size(); ++i)
    all.push_back({data.recordings().takes().infos()[i].name, std::move(found[i])});
  for (const Skipped& skipped : data.skipped()) {
    if (skipped.is_empty) all.push_back({skipped.name});
  }
  return all;
}

void print_counts_json(const std::vector<Counted>& all, bool by_class) {
  for (const Counted& one : all) {
    Json line = {{"recording", one.recording}, {"count", one.repetitions.size()}};
    if (by_class) line["classes"] = one.by_class();
    Json& list = line["repetitions"] = Json::array();
    for (const auto& [start, end, label] : one.repetitions) {
      list.push_back({{"start", start}, {"end", end}});
      if (by_class) list.back()["label"] = label;
    }
    print_json_line(line);
  }
}

void print_counts(const std::vector<Counted>& all, bool each) {
  Table table("lrl", {"recording", "count"});
  for (const Counted& one : all) {
    std::vector<std::string> classes;
    for (const auto& [label, count] : one.by_class()) {
      if (!label.empty()) classes.push_back(fmt::format("{} {}", count, label));
    }
    table.add({one.recording, with_commas(one.repetitions.size()), joined(classes)});
    for (std::size_t i = 0; each && i < one.repetitions.size(); ++i) {
      const auto& [start, end, label] = one.repetitions[i];
      table.add({"", "",
                 fmt::format("{}: frames {} to {}{}{}", i + 1, start, end,
                             label.empty() ? "" : ", ", label)});
    }
  }
  table.print();
}

void run_count(Command& command) {
  std::filesystem::path path;
  std::filesystem::path model_path;
  bool each = false;
  command.argument("DATA", &path, "Recordings: a folder, a file or an archive");
  command.option("--model", "MODEL.h5", &model_path,
                 "Count the classes of this model, and nothing else");
  command.flag("--all", &each, "List each repetition, even of several recordings");
  const InputOptions input(command);
  command.example("squats.csv");
  command.example("workouts/ --model exercises.h5 --json");
  const Job job = command.parse();

  std::optional<SpottingSetup> setup;
  if (!model_path.empty()) setup.emplace(model_path, input, job.run);
  const Dataset data = open_dataset(path, setup ? setup->options : uncut(input.options()), job.run);
  const auto all = named(data, setup ? count_repetitions(setup->model, data.recordings(), job.run)
                                     : count_repetitions(data.recordings(), job.run));
  job.json ? print_counts_json(all, setup.has_value()) : print_counts(all, each || all.size() == 1);
}

}  // namespace

extern const Verb count_verb = {"Count repetitions, with or without a model", run_count};

}  // namespace skelkern::cli
