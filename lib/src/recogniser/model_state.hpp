#pragma once

#include "base/record.hpp"
#include "learn/learner.hpp"
#include "recogniser/extractor.hpp"
#include "skeleton/restoration/restorer.hpp"
#include "skelkern/model.hpp"

namespace skelkern {

struct ModelState {
  Recipe recipe;  ///< With the values that a grid search chose.
  Extractor extractor;
  std::vector<std::string> classes{};  ///< None for numbers.
  std::shared_ptr<const Classifier> classifier{};
  double sharpness = 1;
  std::vector<Choice> choices{};
  Record streaming{};  ///< What streaming learnt on top of the classifier; nothing else reads it.
  InputHabits habits{};
  std::vector<Influence> influences{};
  std::optional<Restorer> restorer{};
};

Prediction prediction_from(const Scores& scores, double sharpness,
                           const std::vector<std::string>& classes);

}  // namespace skelkern
