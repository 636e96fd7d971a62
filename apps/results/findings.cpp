#include "results/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "output/console.hpp"
#include "output/table.hpp"
#include "output/text.hpp"
#include "skelkern/natural_order.hpp"

namespace skelkern::cli {
namespace {

std::string tally_of_values(const std::vector<std::string>& values, std::size_t splits) {
  constexpr std::size_t most_listed = 3;
  std::vector<std::string> kinds = distinct(values);
  if (kinds.size() == 1 && values.size() == splits) return kinds.front();
  if (kinds.size() > most_listed) return values.front() + " in the first split; it varies";
  for (std::string& kind : kinds) kind += fmt::format(" in {}", std::ranges::count(values, kind));
  return joined(kinds, "; ") + fmt::format(" of {} splits", splits);
}

void put_largest_first(std::vector<Influence>& influences) {
  std::ranges::stable_sort(influences, std::greater(), &Influence::share);
}

}  // namespace

std::vector<Choice> choices_over_splits(const Evaluation& evaluation) {
  std::vector<Choice> choices;
  std::map<std::string, std::vector<std::string>> values;
  for (const SplitResult& split : evaluation.splits) {
    for (const Choice& choice : split.choices) {
      if (!values.contains(choice.setting)) choices.push_back(choice);
      values[choice.setting].push_back(choice.value);
    }
  }
  for (Choice& choice : choices) {
    choice.value = tally_of_values(values[choice.setting], evaluation.splits.size());
  }
  return choices;
}

Json choices_json(const std::vector<Choice>& choices) {
  Json json = Json::object();
  for (const Choice& choice : choices) json[choice.setting] = choice.value;
  return json;
}

std::vector<Influence> influences_over_splits(const Evaluation& evaluation) {
  std::vector<Influence> means;
  for (const SplitResult& split : evaluation.splits) {
    for (const Influence& own : split.influences) {
      auto mean = std::ranges::find(means, own.descriptor, &Influence::descriptor);
      if (mean == means.end()) mean = means.insert(mean, {own.descriptor, own.about});
      mean->share += own.share / static_cast<double>(evaluation.splits.size());
    }
  }
  return means;
}

Json influences_json(std::vector<Influence> influences) {
  put_largest_first(influences);
  Json::array_t json;
  for (const auto& [descriptor, about, share] : influences)
    json.push_back({{"descriptor", descriptor}, {"about", about}, {"share", share}});
  return json;
}

void print_findings(std::vector<Influence> influences, const std::vector<Choice>& choices) {
  put_largest_first(influences);
  Table shares("rll");
  for (const auto& [descriptor, about, share] : influences) {
    shares.add({share > 0 ? fmt::format("{:.0f}%", 100 * share) : "none", about,
                about == descriptor ? "" : "(" + descriptor + ")"});
  }
  if (influences.size() > 1) {
    say("\nWhat was found to matter");
    shares.print("  ");
  }
  Table table("ll");
  for (const Choice& choice : choices) {
    if (influences.empty() || !choice.setting.starts_with("weight of "))
      table.add({choice.setting, choice.value});
  }
  say("\nChosen from the training clips");
  table.print("  ");
}

}  // namespace skelkern::cli
