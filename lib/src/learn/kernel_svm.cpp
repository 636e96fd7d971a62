#include "learn/kernel_svm.hpp"

#include <fmt/core.h>

#include "learn/calibration.hpp"
#include "learn/libsvm.hpp"
#include "learn/primal.hpp"
#include "learn/tuner.hpp"

namespace skelkern {
namespace {

Scores scores_of(const arma::mat& decisions, arma::uword clip, Strategy strategy, int classes) {
  return class_scores(strategy, {decisions.colptr(clip), decisions.n_rows}, classes);
}

Fit fit_kernel_svm(const Samples& samples, const TrainingSet& set,
                   const std::shared_ptr<const Fusion>& fusion, const Tuned& tuned,
                   const SvmSettings& svm, const RunOptions& run) {
  const Metric metric = fusion->metric(tuned.mixture);
  const arma::mat kernel = fusion->kernel(metric);
  const auto machines = std::make_shared<const Machines>(
      train_libsvm(kernel, set.labels, set.classes, svm.strategy, svm.c, run));
  Fit fit;
  fit.sharpness = svm.strategy == Strategy::one_against_rest
                      ? tuned.sharpness
                      : pairwise_sharpness(kernel, set, svm.c, run);
  fit.score = [=, &set](std::span<const std::size_t> rows) {
    const arma::mat decisions = machines->decide(fusion->kernel(metric, rows));
    std::vector<Scores> scores;
    for (arma::uword clip = 0; clip < rows.size(); ++clip)
      scores.push_back(scores_of(decisions, clip, svm.strategy, set.classes));
    return scores;
  };
  fit.classifier = [=, &samples, &set, &run] {
    Machines unnormalised = *machines;
    unnormalised.coefficients.each_col() %= fusion->inverse_lengths(metric);
    auto weights =
        primal_weights(*samples.features, *samples.columns, set.rows, metric, unnormalised, run);
    weights.strategy = svm.strategy;
    return make_linear_classifier(std::move(weights), samples.columns, set.classes);
  };
  return fit;
}

}  // namespace

double pairwise_sharpness(const arma::mat& kernel, const TrainingSet& set, double c,
                          const RunOptions& run) {
  constexpr auto strategy = Strategy::one_against_one;
  constexpr int folds = 4;
  std::vector<double> scores;
  std::vector<int> truths;
  for (int fold = 0; fold < folds; ++fold) {
    auto labels = set.labels;
    std::vector<arma::uword> held_out;
    for (arma::uword i = 0; i < set.size(); ++i) {
      if (set.groups[i] % folds != fold) continue;
      held_out.push_back(i);
      truths.push_back(std::exchange(labels[i], -1));
    }
    if (held_out.empty()) continue;
    const arma::mat decisions = train_libsvm(kernel, labels, set.classes, strategy, c, run)
                                    .decide(kernel.cols(arma::uvec(held_out)));
    for (arma::uword clip = 0; clip < decisions.n_cols; ++clip) {
      const auto own = scores_of(decisions, clip, strategy, set.classes);
      scores.insert(scores.end(), own.begin(), own.end());
    }
  }
  return fit_sharpness(scores, truths);
}

Learner kernel_svm_learner(Samples& samples, const SvmSettings& svm, const Tuning& tuning,
                           const RunOptions& run) {
  if (!samples.grams) {
    const auto matrix = in_memory(samples.features, run);
    samples.features = matrix;
    samples.grams =
        std::make_shared<const std::vector<Gram>>(gram_matrices(*matrix, *samples.columns, run));
  }
  return [&samples, svm, tuning, &run](const TrainingSet& set) {
    const TrainingSet sample = set.sample(tuning.most_clips);
    auto fusion = std::make_shared<const Fusion>(*samples.grams, sample.rows);
    const Tuned tuned = tune_mixture(*fusion, sample, *samples.columns, tuning, svm.c);
    Trial trial{.merit = tuned.merit, .choices = tuned.choices};
    if (sample.size() < set.size()) {
      trial.choices.push_back(
          {"tuning sample", fmt::format("{} of {} clips", sample.size(), set.size())});
      fusion = std::make_shared<const Fusion>(*samples.grams, set.rows);
    }
    trial.choices.push_back({"solver", "libsvm"});
    trial.fit = [&samples, &set, fusion, tuned, svm, &run] {
      return fit_kernel_svm(samples, set, fusion, tuned, svm, run);
    };
    return trial;
  };
}

}  // namespace skelkern
