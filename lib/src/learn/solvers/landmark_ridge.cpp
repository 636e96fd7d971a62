// Kernel ridge regression on Gaussian kernels, with every training row for a landmark.

#include "base/fail.hpp"
#include "learn/kernels/landmarks.hpp"
#include "learn/kernels/metric.hpp"
#include "learn/row_learner.hpp"
#include "learn/selection/folds.hpp"
#include "learn/solvers/ridge.hpp"

namespace skelkern {
namespace {

constexpr int landmark_folds = 5;

// `weights_for(row)` has a run of weights on the landmarks for each output.
template <class Weights>
std::vector<float> weighed_kernels(const Landmarks& landmarks, std::vector<float> rows,
                                   const Weights& weights_for) {
  const auto kernels = landmarks.kernels(std::move(rows));
  const std::size_t size = landmarks.size();
  std::vector<float> scores;
  for (std::size_t row = 0; row < kernels.size() / size; ++row) {
    const std::span<const float> weights = weights_for(row);
    for (std::size_t first = 0; first < weights.size(); first += size)
      scores.push_back(
          static_cast<float>(dot(weights.subspan(first, size), {&kernels[row * size], size})));
  }
  return scores;
}

HeldOutScorer fit_landmarks(Array<float> rows, const TrainingSet& set, float penalty,
                            Record& learnt) {
  const Landmarks landmarks(rows);
  const std::size_t size = landmarks.size();
  arma::fmat kernel(landmarks.kernels(std::move(rows.values)).data(), size, size);
  // Far from every landmark the scores are 0, so that must mean "not this class".
  auto goals = arma::conv_to<arma::fmat>::from(goals_of(set));
  goals.clamp(0, 1);
  goals.shed_col(goals.n_cols - 1);
  const Ridge<float> ridge(std::move(kernel), penalty, goals);
  landmarks.save(learnt);
  learnt.put("weights",
             Array<float>{{goals.n_cols, size}, {ridge.weights().begin(), ridge.weights().end()}});

  std::vector<arma::fmat> weights;
  for (const Places& fold : folds_of(set, landmark_folds))
    weights.push_back(ridge.weights_without(arma::conv_to<arma::uvec>::from(fold)));
  return [landmarks, weights](std::vector<float> rows, std::span<const int> groups) {
    return weighed_kernels(landmarks, std::move(rows), [&](std::size_t row) {
      const arma::fmat& own = weights[fold_of(groups[row], landmark_folds)];
      return std::span(own.memptr(), own.n_elem);
    });
  };
}

RowScorer load_landmarks(const Record& learnt, std::size_t width, std::size_t outputs) {
  const Landmarks landmarks(learnt, width);
  if (landmarks.size() == 0) fail("it has no landmarks");
  return [landmarks, weights = learnt.array<float>("weights", {outputs, landmarks.size()}).values](
             std::vector<float> rows) {
    return weighed_kernels(landmarks, std::move(rows),
                           [&](std::size_t) { return std::span(weights); });
  };
}

}  // namespace

RowLearner read_landmark_ridge(const Settings& settings) {
  const auto penalty = static_cast<float>(settings.number("ridge", 0.3, {0.01, 1000}));
  const std::size_t most = settings.integer("most-landmarks", 3000, {100, 20'000});
  const auto rows_wanted = [most](std::size_t outputs, std::size_t bytes) {
    constexpr std::size_t pair_bytes = 3 * sizeof(float);  // the kernel, its inverse, and a fold's
    const auto room = static_cast<std::size_t>(std::sqrt(bytes / pair_bytes));
    return std::min(
        {most, std::max<std::size_t>(160 * outputs, 800), std::max<std::size_t>(room, 400)});
  };
  const auto fit = [penalty](Array<float> rows, const TrainingSet& set, Record& learnt) {
    return fit_landmarks(std::move(rows), set, penalty, learnt);
  };
  return {rows_wanted, fit, load_landmarks};
}

}  // namespace skelkern
