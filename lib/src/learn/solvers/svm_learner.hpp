#pragma once

#include "learn/learner.hpp"
#include "learn/solvers/strategy.hpp"

namespace skelkern {

enum class Solver {
  automatic,  ///< The first of the others that fits in memory and suits the strategy.
  libsvm,     ///< On the whole kernel.
  pairs,      ///< libsvm, on the kernel of two classes at a time.
  descent,    ///< With no kernel.
};

struct SvmSettings {
  double c = 10;
  Strategy strategy = Strategy::one_against_rest;
  Solver solver = Solver::automatic;
  bool squared = false;  ///< The loss, in place of the hinge.
  double balance = 0;    ///< As Target::offsets takes it, for one machine a class.

  /// Pairs, numbers and a solver that was asked for by name are libsvm's, with its own losses.
  bool fits_by_squares(const TrainingSet& set) const {
    return squared && strategy == Strategy::one_against_rest && solver != Solver::libsvm &&
           !set.numeric();
  }
};

LearnerMaker read_svm(const Settings& settings);

}  // namespace skelkern
