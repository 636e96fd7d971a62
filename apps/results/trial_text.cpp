#include <algorithm>
#include <set>

#include "output/console.hpp"
#include "output/table.hpp"
#include "results/trial.hpp"

namespace skelkern::cli {
namespace {

/// Prints a titled table of at most `most` rows, and says how many more there are.
void print_section(std::string_view title, Table table, const std::vector<Table::Row>& rows,
                   std::size_t most) {
  if (rows.empty()) return;
  say("\n{}", title);
  for (std::size_t i = 0; i < std::min(most, rows.size()); ++i) table.add(rows[i]);
  table.print("  ");
  if (rows.size() > most)
    say("  ... and {} more; --all lists them", with_commas(rows.size() - most));
}

std::vector<Table::Row> split_rows(const Evaluation& evaluation) {
  std::vector<Table::Row> rows;
  for (const SplitResult& split : evaluation.splits) {
    rows.push_back({split.name, with_commas(split.training_clips),
                    with_commas(split.outcomes.size()), percent(split.accuracy),
                    percent(split.balanced_accuracy)});
  }
  return rows;
}

std::vector<Table::Row> class_rows(const Evaluation& evaluation) {
  std::vector<Table::Row> rows;
  for (const ClassResult& result : evaluation.classes) {
    if (result.tested == 0) continue;
    rows.push_back({result.label, with_commas(result.tested), percent(result.precision),
                    percent(result.recall)});
  }
  return rows;
}

std::vector<Table::Row> confusion_rows(const Evaluation& evaluation) {
  struct Cell {
    std::size_t count, truth, predicted;
  };
  std::vector<Cell> cells;
  for (std::size_t truth = 0; truth < evaluation.confusion.size(); ++truth) {
    for (std::size_t predicted = 0; predicted < evaluation.confusion.size(); ++predicted) {
      const std::size_t count = evaluation.confusion[truth][predicted];
      if (count > 0 && truth != predicted) cells.push_back({count, truth, predicted});
    }
  }
  std::ranges::stable_sort(cells, std::greater(), &Cell::count);
  std::vector<Table::Row> rows;
  for (const Cell& cell : cells) {
    const ClassResult& truth = evaluation.classes[cell.truth];
    rows.push_back({truth.label, evaluation.classes[cell.predicted].label,
                    fmt::format("{} of {}", cell.count, truth.tested)});
  }
  return rows;
}

std::vector<Table::Row> wrong_clip_rows(const Trial& trial) {
  std::vector<Verdict> all = verdicts(trial.evaluation);
  std::ranges::stable_sort(all, std::greater(), &Verdict::times);
  std::vector<Table::Row> rows;
  for (const Verdict& verdict : all) {
    const ClipInfo& clip = trial.clips[verdict.clip];
    if (verdict.predicted == clip.label) continue;
    rows.push_back({clip.name, clip.label, verdict.predicted, fmt::format("{:.2f}", verdict.score),
                    fmt::format("{} of {}", verdict.times, verdict.tested)});
  }
  return rows;
}

void print_setting(const Trial& trial) {
  std::set<std::string_view> labels;
  for (const auto& clip : trial.clips) labels.insert(clip.label);
  labels.erase("");
  Table table("ll");
  table.add(
      {"Data", fmt::format("{}: {} {}", trial.data, counted(trial.clips.size(), "clip"),
                           trial.evaluation.numeric ? "with numbers"
                                                    : "of " + counted(labels.size(), "class"))});
  table.add({"Recipe", trial.recipe + ": " + counted(trial.evaluation.dimensions, "dimension")});
  table.add({"Protocol", trial.protocol.name + ": " + trial.protocol.description});
  table.print();
}

void print_headline(const Evaluation& evaluation) {
  const std::size_t splits = evaluation.splits.size();
  const std::string spread =
      splits > 1 ? fmt::format(" ± {:.1f} over {} splits", 100 * evaluation.spread, splits) : "";
  say("\nOn further clips like these, expect {} to {} (95% interval).",
      percent(evaluation.interval.low), percent(evaluation.interval.high));
  if (evaluation.top5_accuracy)
    say("The true class is among the first five for {}.", percent(*evaluation.top5_accuracy));
  say("Scores are off by {:.1f} points as probabilities (calibration error).",
      100 * evaluation.calibration_error);
  say("\nAccuracy {}{} (balanced {})", percent(evaluation.accuracy), spread,
      percent(evaluation.balanced_accuracy));
}

std::string correlation_text(const NumericScores& scores) {
  return scores.correlation ? fmt::format("{:.3f}", *scores.correlation) : "none";
}

void print_numeric_trial(const Trial& trial, const NumericScores& scores, std::size_t most_splits,
                         std::size_t most_clips) {
  std::vector<Table::Row> splits;
  std::size_t tested = 0;
  for (const SplitResult& split : trial.evaluation.splits) {
    const NumericScores own = split.numeric.value_or(NumericScores{});
    tested += split.outcomes.size();
    splits.push_back({split.name, with_commas(split.training_clips),
                      with_commas(split.outcomes.size()), correlation_text(own),
                      own.tested > 0 ? rounded(own.mean_absolute_error) : "none"});
  }
  print_section("Splits",
                Table("lrrrr", {"split", "trained", "tested", "correlation", "mean error"}), splits,
                most_splits);
  print_findings(influences_over_splits(trial.evaluation), choices_over_splits(trial.evaluation));
  std::vector<Table::Row> clips;
  for (const MeanAnswer& estimate : mean_answers(trial.evaluation))
    clips.push_back({trial.clips[estimate.clip].name, trial.clips[estimate.clip].label,
                     rounded(estimate.value)});
  print_section("Furthest off", Table("lrr", {"clip", "label", "predicted"}), clips, most_clips);
  if (tested > scores.tested)
    say("\n{} of {} answers were unknown, and are not counted.", tested - scores.tested, tested);
  if (scores.tested == 0) return;
  say("\nCorrelation {}; mean absolute error {} (one answer for all would give {})",
      correlation_text(scores), rounded(scores.mean_absolute_error),
      rounded(scores.baseline_error));
}

}  // namespace

void print_trial(const Trial& trial, Detail detail) {
  const Evaluation& evaluation = trial.evaluation;
  const auto at_most = [&](std::size_t rows) { return detail == Detail::brief ? rows : SIZE_MAX; };
  print_setting(trial);
  if (evaluation.numeric)
    return print_numeric_trial(trial, *evaluation.numeric, at_most(30), at_most(10));
  print_section("Splits", Table("lrrrr", {"split", "trained", "tested", "accuracy", "balanced"}),
                split_rows(evaluation), at_most(30));
  print_findings(influences_over_splits(evaluation), choices_over_splits(evaluation));
  print_section("Classes", Table("lrrr", {"class", "tested", "precision", "recall"}),
                class_rows(evaluation), SIZE_MAX);
  print_section("Confusions", Table("llr", {"class", "taken for", "times"}),
                confusion_rows(evaluation), at_most(10));
  print_section("Wrong clips", Table("lllrr", {"clip", "class", "taken for", "score", "splits"}),
                wrong_clip_rows(trial), at_most(20));
  print_headline(evaluation);
}

}  // namespace skelkern::cli
