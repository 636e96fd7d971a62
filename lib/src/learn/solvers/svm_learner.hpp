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
};

LearnerMaker read_svm(const Settings& settings);

}  // namespace skelkern
