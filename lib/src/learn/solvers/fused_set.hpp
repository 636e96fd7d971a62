#pragma once

#include <cstdint>

#include "learn/selection/tuner.hpp"
#include "learn/solvers/libsvm.hpp"
#include "learn/solvers/svm_learner.hpp"

namespace skelkern {

/// With the halves and Gram matrices of the chosen rows, in that order, about `origin` if given.
Samples with_grams(Samples samples, std::span<const std::size_t> rows, const RunOptions& run,
                   std::span<const float> origin = {});
/// Gives them those of all their rows, unless they have them.
void prepare_grams(Samples& samples, const RunOptions& run);

/// One training set under the fused kernel, tuned for an SVM: the ground for any classifier that is
/// linear in it. The samples must have their Gram matrices, and the set must outlive it.
class FusedSet : public std::enable_shared_from_this<FusedSet> {
 public:
  /// A set of more than `most_tuned` members is tuned on a sample.
  FusedSet(Samples samples, const TrainingSet& set, const Tuning& tuning, Findings& findings,
           const RunOptions& run, double c = SvmSettings{}.c, std::size_t most_tuned = SIZE_MAX);

  const Tuned& tuned() const { return tuned_; }
  arma::mat kernel() const { return fusion_.kernel(metric_); }
  /// training × `rows`
  arma::mat kernel(std::span<const std::size_t> rows) const {
    return fusion_.kernel(metric_, rows);
  }

  /// Of machines that were trained on kernel(). It shares in owning this.
  Fit fit(Machines machines, double sharpness, const RunOptions& run) const;

 private:
  void centre_on_training(const RunOptions& run);

  Samples samples_;
  const TrainingSet& set_;
  Fusion fusion_;
  Tuned tuned_;
  Metric metric_;
};

}  // namespace skelkern
