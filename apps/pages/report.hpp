#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "results/trial.hpp"

namespace skelkern::pages {

/// The page of an evaluation. Each split's model explains its decisions while it exists, so give
/// observer() to `evaluate`, and then call write().
class Report {
 public:
  Report(const cli::Trial& trial, const ClipSource& clips, RunOptions run)
      : trial_(trial), clips_(clips), run_(std::move(run)) {}

  ModelObserver observer();
  void write(const Recipe& recipe, const std::filesystem::path& path) const;

 private:
  struct Explanation {
    std::size_t split = SIZE_MAX;  ///< The first that gave the answer; they finish in any order.
    std::string rival{};           ///< The true class, or for a right answer the runner-up.
    std::vector<double> shares{};  ///< As Model::explain gives them.
  };

  void explain(const SplitResult& split, const Model& model);
  /// The stick figures that fit, by clip: first of the mistakes, then of the right answers.
  std::map<std::size_t, cli::Json> draw(const std::vector<cli::Verdict>& verdicts) const;
  cli::Json verdict_json(const cli::Verdict& verdict) const;

  const cli::Trial& trial_;
  const ClipSource& clips_;
  RunOptions run_;
  std::vector<std::string> model_joints_;
  std::map<std::pair<std::size_t, std::string>, Explanation> explanations_;  // by clip and answer
  std::set<std::size_t> sample_;  // the clips whose right answers are explained too
};

}  // namespace skelkern::pages
