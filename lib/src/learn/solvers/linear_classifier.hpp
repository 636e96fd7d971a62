#pragma once

#include "learn/kernels/metric.hpp"
#include "learn/learner.hpp"
#include "learn/solvers/strategy.hpp"

namespace skelkern {

/// With y = x − mean, the machines decide mixing·directions·y / √(yᵀGy) + bias.
struct LinearWeights {
  Strategy strategy = Strategy::one_against_rest;
  Metric metric{};
  Array<float> mean{};
  Array<float> directions{};  ///< rows × columns: a row for each machine, unless there is `mixing`.
  Array<double> mixing{};     ///< machines × rows, for when there are more machines than clips.
  Array<double> bias{};

  std::span<float> direction(std::size_t row) {
    return std::span(directions.values).subspan(row * mean.values.size(), mean.values.size());
  }
};

ClassifierPtr make_linear_classifier(LinearWeights weights, ColumnsPtr columns, int classes);
ClassifierPtr load_linear_classifier(const Record& record, const ColumnsPtr& columns, int classes);

}  // namespace skelkern
