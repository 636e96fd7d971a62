#include "toolbox/adaptation/so_hot.hpp"

#include "base/fail.hpp"
#include "learn/solvers/fused_set.hpp"
#include "toolbox/adaptation/so_hot_loss.hpp"

namespace skelkern {
namespace {

// training × components: takes a clip's kernel values to its principal components.
arma::mat principal_axes(const arma::mat& kernel) {
  constexpr arma::uword most_components = 512;
  arma::vec values;
  arma::mat vectors;
  if (!arma::eig_sym(values, vectors, kernel) || values.back() < 1e-6)
    fail("the clips are too much alike to adapt between");
  arma::mat axes = arma::fliplr(vectors);
  arma::uword count = 0;
  for (; count < std::min(most_components, values.n_elem); ++count) {
    const double value = values[values.n_elem - 1 - count];
    if (value < 1e-5 * values.back()) break;
    axes.col(count) /= std::sqrt(value);
  }
  return axes.head_cols(count);
}

Machines so_hot_machines(const arma::mat& kernel, const TrainingSet& set, std::size_t first_target,
                         const AlignmentOptions& settings) {
  constexpr int steps = 100;
  const arma::mat axes = principal_axes(kernel);
  const SoHotLoss loss(axes.t() * kernel, set, first_target, settings);
  const arma::mat linear = loss.target_classifier(loss.minimum(steps));
  const arma::mat slopes = linear.head_cols(axes.n_cols);
  return {axes * slopes.t(), linear.col(axes.n_cols)};
}

}  // namespace

Learner so_hot_learner(Samples& samples, std::size_t first_target, const AlignmentOptions& settings,
                       const Tuning& tuning, const RunOptions& run) {
  prepare_grams(samples, run);
  return [=, &samples, &run](const TrainingSet& set, Findings& findings) {
    const auto fused = std::make_shared<const FusedSet>(samples, set, tuning, findings, run);
    Trial trial{.choices = fused->tuned().choices};
    trial.choices.push_back({"solver", "so-hot"});
    trial.fit = [=, &set, &run] {
      return fused->fit(so_hot_machines(fused->kernel(), set, first_target, settings), 1, run);
    };
    return trial;
  };
}

}  // namespace skelkern
