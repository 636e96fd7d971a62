#pragma once

#include "learn/memory_plan.hpp"
#include "learn/primal.hpp"
#include "learn/tuner.hpp"

namespace skelkern {

/// One training set under the kernel that the SVM would use, tuned the same way: the ground for
/// other classifiers that are linear in it. The samples and the set must outlive it.
class FusedSet {
 public:
  /// To be called once, before any FusedSet is made.
  static void prepare(Samples& samples, const RunOptions& run) {
    if (samples.grams) return;
    require_kernel_memory(samples.features->rows(), *samples.columns, 2, 0, run);
    const RunOptions fitting = kernel_threads(samples.features->rows(), *samples.columns, run);
    const auto matrix = in_memory(samples.features, fitting);
    samples.features = matrix;
    samples.grams = std::make_shared<const std::vector<Gram>>(
        gram_matrices(*matrix, *samples.columns, fitting));
  }

  FusedSet(const Samples& samples, const TrainingSet& set, const Tuning& tuning)
      : samples_(samples),
        set_(set),
        fusion_(*samples.grams, set.rows),
        tuned_(tune_mixture(fusion_, set, *samples.columns, tuning, SvmSettings{}.c)),
        metric_(fusion_.metric(tuned_.mixture)) {}

  const std::vector<Choice>& choices() const { return tuned_.choices; }
  arma::mat kernel() const { return fusion_.kernel(metric_); }
  /// training × `rows`
  arma::mat kernel(std::span<const std::size_t> rows) const {
    return fusion_.kernel(metric_, rows);
  }

  /// Its scores are the machines' decisions.
  std::shared_ptr<const Classifier> classifier(Machines machines, const RunOptions& run) const {
    machines.coefficients.each_col() %= fusion_.inverse_lengths(metric_);
    return make_linear_classifier(
        primal_weights(*samples_.features, *samples_.columns, set_.rows, metric_, machines, run),
        samples_.columns, static_cast<int>(machines.bias.n_elem));
  }

 private:
  const Samples& samples_;
  const TrainingSet& set_;
  Fusion fusion_;
  Tuned tuned_;
  Metric metric_;
};

}  // namespace skelkern
