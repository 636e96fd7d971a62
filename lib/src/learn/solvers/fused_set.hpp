#pragma once

#include <cstdint>
#include <optional>

#include "learn/selection/tuner.hpp"
#include "learn/solvers/libsvm.hpp"
#include "learn/solvers/svm_learner.hpp"

namespace skelkern {

/// The chosen rows, in that order, as their halves and Gram matrices alone.
Samples with_grams(const Samples& samples, std::span<const std::size_t> rows,
                   const RunOptions& run);
/// Gives them those of all their rows, unless they have them.
void prepare_grams(Samples& samples, const RunOptions& run);

/// One training set under the fused kernel, tuned for an SVM: the ground for any classifier that is
/// linear in it. The samples, with their Gram matrices, and the set must outlive it.
class FusedSet : public std::enable_shared_from_this<FusedSet> {
 public:
  /// A set of more than `most_tuned` members is tuned on a sample.
  FusedSet(const Samples& samples, const TrainingSet& set, const Tuning& tuning, Findings& findings,
           double c = SvmSettings{}.c, std::size_t most_tuned = SIZE_MAX);

  const Tuned& tuned() const { return tuned_; }
  arma::mat kernel() const { return fusion_->kernel(metric_); }
  /// training × `rows`
  arma::mat kernel(std::span<const std::size_t> rows) const {
    return fusion_->kernel(metric_, rows);
  }

  /// Of machines that were trained on kernel(). It shares in owning this.
  Fit fit(Machines machines, double sharpness, const RunOptions& run) const;

 private:
  const Samples& samples_;
  const TrainingSet& set_;
  std::optional<Fusion> fusion_;
  Tuned tuned_;
  Metric metric_;
};

}  // namespace skelkern
