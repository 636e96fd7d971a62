#include "recogniser/stream/judge.hpp"

#include "base/parallel.hpp"
#include "learn/selection/calibration.hpp"
#include "recogniser/model_state.hpp"
#include "recogniser/stream/follower.hpp"
#include "skelkern/error.hpp"

namespace skelkern::live {
namespace {

// A recipe may refuse a clip, as the textbook ones do if a joint is missing. That is no action.
Scores margins_of(const Clip& clip, const ModelState& state) {
  const SerialBlas serial_blas;
  std::vector<float> features(state.extractor.size());
  try {
    state.extractor.describe({&clip, 1}, features);
  } catch (const Error&) {
    if (!clip.scores.empty()) throw;  // bad class scores would silence every event
    return {};
  }
  return state.classifier->scores(features);
}

// Probabilities only compare the classes, so an unknown action may well lead in them. But it
// seldom reaches that class's side of the boundary, where the margin is 0.
bool is_convincing(double probability, double margin) {
  constexpr double least_probability = 0.5;
  constexpr double least_margin = -0.2;
  constexpr double beyond_doubt = 0.8;
  return probability >= (margin >= least_margin ? least_probability : beyond_doubt);
}

}  // namespace

std::optional<ClassScore> judge(const Model& model, const Detector& detector, const Run& run,
                                const Clip& clip) {
  const double seconds = clip.times.back() - clip.times.front();
  if (liveliness(clip, seconds) < detector.least_liveliness[run.label]) return std::nullopt;
  const Scores margins = margins_of(clip, model.state());
  if (margins.empty()) return std::nullopt;
  const auto shares = probabilities(margins, model.state().sharpness);
  auto support = shares;
  for (std::size_t c = 0; detector.learnt() && c < support.size(); ++c) support[c] *= run.masses[c];
  const auto best = std::max_element(support.begin(), support.end()) - support.begin();

  constexpr double briefest = 0.5;  // of the class's usual duration
  if (detector.learnt() && seconds < briefest * detector.rules.durations[best]) return std::nullopt;
  if (!is_convincing(shares[best], margins[best])) return std::nullopt;
  return ClassScore{model.classes()[best], shares[best]};
}

}  // namespace skelkern::live
