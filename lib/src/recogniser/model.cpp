#include "skelkern/model.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "descriptor/block.hpp"
#include "learn/selection/calibration.hpp"
#include "recogniser/judging.hpp"
#include "recogniser/model_state.hpp"
#include "skeleton/clip_span.hpp"

namespace skelkern {
namespace {

int class_index(const std::vector<std::string>& classes, std::string_view label) {
  const auto found = std::find(classes.begin(), classes.end(), label);
  if (found == classes.end()) fail("the model has no class `{}`", label);
  return static_cast<int>(found - classes.begin());
}

}  // namespace

Prediction prediction_from(const Scores& scores, double sharpness,
                           const std::vector<std::string>& classes) {
  if (!std::isfinite(std::accumulate(scores.begin(), scores.end(), 0.0))) {
    fail(
        "the model gives a score that is not finite: it is damaged, or the clip's values are out "
        "of range");
  }
  if (classes.empty()) return {.value = sharpness * scores.front()};
  const auto shares = probabilities(scores, sharpness);
  Prediction prediction;
  for (std::size_t c = 0; c < classes.size(); ++c)
    prediction.ranking.push_back({classes[c], shares[c]});
  std::stable_sort(prediction.ranking.begin(), prediction.ranking.end(),
                   [](const ClassScore& a, const ClassScore& b) { return a.score > b.score; });
  prediction.label = prediction.ranking.front().label;
  prediction.score = prediction.ranking.front().score;
  return prediction;
}

Prediction Model::predict(const Clip& clip) const {
  const SerialBlas serial_blas;
  const auto [ready, repairs] = made_ready(clip, *state_);
  return judged(state_->extractor.row_of(ready), repairs, *state_).prediction;
}

std::vector<Prediction> Model::predict(const ClipSource& clips, const RunOptions& run) const {
  const ReadyClips ready(clips, *state_);
  std::vector<Judged> answers(clips.size());
  state_->extractor.describe(ready, first_places(clips.size()), run,
                             [&](std::size_t clip, std::span<const float> row) {
                               answers[clip] = judged(row, ready.repairs()[clip], *state_);
                             });
  warn_of_repairs(ready.repairs(), *layout(), run);
  warn_of_foreign_clips(ready.repairs(), answers, *state_, run);
  std::vector<Prediction> predictions;
  predictions.reserve(answers.size());
  for (Judged& answer : answers) predictions.push_back(std::move(answer.prediction));
  return predictions;
}

std::vector<Prediction> Model::predict(std::span<const Clip> clips, const RunOptions& run) const {
  return predict(ClipSpan(clips), run);
}

std::vector<double> Model::explain(const Clip& clip, std::string_view label,
                                   std::string_view rival) const {
  const SerialBlas serial_blas;
  const auto [ready, repairs] = made_ready(clip, *state_);
  const auto by_column = state_->classifier->margin_shares(
      state_->extractor.row_of(ready), guessed_columns(repairs, state_->extractor),
      class_index(classes(), label), class_index(classes(), rival));
  if (by_column.empty()) return {};
  std::vector<double> by_joint(layout()->joints.size() + 1);
  by_joint.back() = by_column.back();
  for (const auto& descriptor : state_->extractor.descriptors()) {
    for (const auto& block : descriptor.blocks) attribute(block, by_column, by_joint);
  }
  return by_joint;
}

const std::vector<std::string>& Model::classes() const { return state_->classes; }
const LayoutPtr& Model::layout() const { return state_->extractor.layout(); }
const Recipe& Model::recipe() const { return state_->recipe; }
const std::vector<Choice>& Model::choices() const { return state_->choices; }
const std::vector<Influence>& Model::influences() const { return state_->influences; }
const InputHabits& Model::habits() const { return state_->habits; }

Model Model::with_habits(InputHabits habits) const {
  auto state = std::make_shared<ModelState>(*state_);
  state->habits = std::move(habits);
  return Model(std::move(state));
}

}  // namespace skelkern
