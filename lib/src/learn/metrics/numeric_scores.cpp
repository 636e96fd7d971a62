#include "learn/metrics/numeric_scores.hpp"

#include <armadillo>
#include <cmath>

namespace skelkern {

NumericScores numeric_scores(std::span<const SplitResult> splits) {
  std::vector<double> answers;
  std::vector<double> truths;
  for (const SplitResult& split : splits) {
    for (const Outcome& outcome : split.outcomes) {
      if (!outcome.value) continue;
      answers.push_back(*outcome.value);
      truths.push_back(outcome.truth);
    }
  }
  if (answers.empty()) return {};
  const arma::vec given(answers);
  const arma::vec wanted(truths);
  NumericScores scores{
      .tested = answers.size(),
      .mean_absolute_error = arma::mean(arma::abs(given - wanted)),
      .root_mean_square_error = std::sqrt(arma::mean(arma::square(given - wanted))),
      .baseline_error = arma::mean(arma::abs(wanted - arma::median(wanted)))};
  if (arma::range(given) > 0 && arma::range(wanted) > 0)
    scores.correlation = arma::norm_dot(given - arma::mean(given), wanted - arma::mean(wanted));
  return scores;
}

}  // namespace skelkern
