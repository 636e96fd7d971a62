#include "recogniser/sequence_model.hpp"

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "learn/selection/calibration.hpp"
#include "recogniser/model_state.hpp"
#include "recogniser/recipe_plan.hpp"
#include "sequence/training/fitting.hpp"
#include "skeleton/stretches.hpp"
#include "skelkern/stream.hpp"

namespace skelkern {
namespace {

// A recipe may refuse a clip, as the textbook ones do if a joint is missing. That is no action.
sequence::Opinion opinion_of(const Model& model, const Clip& clip) {
  const ModelState& state = model.state();
  const SerialBlas serial_blas;
  std::vector<float> features;
  try {
    features = state.extractor.row_of(clip);
  } catch (const Error&) {
    if (!clip.scores.empty()) throw;  // bad class scores would silence every event
    return {};
  }
  const Scores margins = state.classifier->scores(features);
  return {margins, probabilities(margins, state.sharpness)};
}

bool ignores_sides(const Model& model) {
  return model.state().extractor.mirrors() &&
         std::ranges::count(model.choices(), Choice{"mirror", "false"}) == 0;
}

// With the best point of the recipe's grid for sequences.
template <class Source>
Model taught(const Model& model, const Source& source, const RunOptions& run) {
  const sequence::Judge judge = judge_of(model);
  const sequence::Lesson lesson = sequence::make_lesson(source, judge, run);
  if (lesson.passages.empty()) return model;
  ModelState state = model.state();
  double best = -1;
  for (const auto& [recipe, choices] :
       candidates_of(model.recipe(), plan_of(model.recipe()).sequence_grid)) {
    auto fitted = sequence::fit_detector(lesson, plan_of(recipe).sequence, judge, run);
    if (fitted.merit <= best) continue;
    best = fitted.merit;
    state.recipe = recipe;
    state.streaming = std::move(fitted.learnt);
    state.choices = model.choices();
    state.choices.insert(state.choices.end(), choices.begin(), choices.end());
  }
  return Model(std::make_shared<const ModelState>(std::move(state)));
}

}  // namespace

sequence::Judge judge_of(const Model& model) {
  return {model.classes(), model.layout(), model.state().extractor.people(), ignores_sides(model),
          std::bind_front(opinion_of, model)};
}

sequence::Detector detector_of(const Model& model) {
  try {
    return {plan_of(model.recipe()).sequence, model.state().streaming, judge_of(model)};
  } catch (const Error& error) {
    fail("the model's `streaming` group is damaged: {}", error.what());
  }
}

Model learn_stream(const Model& model, const ClipSource& clips, const RunOptions& run) {
  return taught(model, clips, run);
}

Model learn_stream(const Model& model, const RecordingSource& recordings, const RunOptions& run) {
  return taught(model, recordings, run);
}

Model learn_stream(const Model& model, std::span<const Recording> recordings,
                   const RunOptions& run) {
  return learn_stream(model, *source_of(recordings), run);
}

Model heeding_times(const Model& model, const RunOptions& run) {
  const sequence::Pace pace = detector_of(model).pace;
  if (pace.heeds_times) return model;
  run.warn(
      fmt::format("the model was trained without times, so its training is taken to be at {:.0f} "
                  "frames a second; training with ‹rate› says otherwise",
                  1 / pace.frame));
  ModelState state = model.state();
  state.streaming.put_number("heeds_times", 1);
  return Model(std::make_shared<const ModelState>(std::move(state)));
}

}  // namespace skelkern
