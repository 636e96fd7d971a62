#pragma once

#include "learn/learner.hpp"
#include "learn/strategy.hpp"

namespace skelkern {

struct SvmSettings {
  double c = 10;
  Strategy strategy = Strategy::one_against_rest;
};

LearnerMaker read_svm(const Settings& settings);

}  // namespace skelkern
