#pragma once

#include "learn/learner.hpp"
#include "learn/metric.hpp"
#include "learn/strategy.hpp"

namespace skelkern {

/// With y = x − mean, the machines decide mixing·directions·y / √(yᵀGy) + bias.
struct LinearWeights {
  Strategy strategy = Strategy::one_against_rest;
  Metric metric{};
  Array<float> mean{};
  Array<float> directions{};  ///< rows × columns: a row for each machine, unless there is `mixing`.
  Array<double> mixing{};     ///< machines × rows, for when there are more machines than clips.
  Array<double> bias{};
};

std::shared_ptr<const Classifier> make_linear_classifier(LinearWeights weights,
                                                         std::shared_ptr<const Columns> columns,
                                                         int classes);
std::shared_ptr<const Classifier> load_linear_classifier(
    const Record& record, const std::shared_ptr<const Columns>& columns, int classes);

}  // namespace skelkern
