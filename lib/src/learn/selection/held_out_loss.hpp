#pragma once

#include <armadillo>
#include <vector>

#include "learn/training_set.hpp"

namespace skelkern {

/// The target's loss on ridge's scores for held-out groups, as a function of the parts' weights.
class HeldOutLoss {
 public:
  struct Value {
    arma::vec weights{};
    double loss = 0;
    arma::vec each{};      ///< The members' shares of it.
    arma::mat slopes{};    ///< By the scores, members × outputs.
    arma::vec gradient{};  ///< By the weights, if it was asked for.
  };

  /// `kernels` is as Fusion::part_kernels gives it. The set must outlive this.
  HeldOutLoss(arma::fmat kernels, const TrainingSet& set, double c);

  Value at(const arma::vec& weights) const { return find(weights, false); }
  /// One more matrix product gives the slope by every weight.
  Value with_gradient(const arma::vec& weights) const { return find(weights, true); }

 private:
  Value find(const arma::vec& weights, bool with_gradient) const;

  arma::fmat kernels_;
  arma::uvec triangle_;  // where their entries are in a matrix
  const TrainingSet& set_;
  arma::fmat goals_;
  std::vector<arma::uvec> groups_;
  float ridge_;
};

}  // namespace skelkern
