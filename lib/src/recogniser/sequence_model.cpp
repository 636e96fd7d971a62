#include "recogniser/sequence_model.hpp"

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/text.hpp"
#include "learn/selection/calibration.hpp"
#include "recogniser/model_state.hpp"
#include "recogniser/recipe_plan.hpp"
#include "sequence/runs/run_spotter.hpp"
#include "sequence/training/fitting.hpp"
#include "skeleton/stretches.hpp"
#include "skelkern/stream.hpp"

namespace skelkern {
namespace {

// A recipe may refuse a clip, as the textbook ones do if a joint is missing. That is no action.
sequence::runs::Opinion opinion_of(const Model& model, const Clip& clip) {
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

template <class Load>
auto loaded(const Load& load) {
  try {
    return load();
  } catch (const Error& error) {
    fail("the model's `streaming` group is damaged: {}", error.what());
  }
}

}  // namespace

FittedSequences fit_sequences(const Recipe& recipe, const RecordingSource& recordings,
                              std::span<const std::string> classes, const LayoutPtr& layout,
                              const RunOptions& run) {
  const RecipePlan plan = plan_of(recipe);
  const auto lessons =
      sequence::make_lessons(recordings, classes, layout, plan.sequence.people, run);
  FittedSequences best{recipe};
  if (lessons.empty()) return best;
  double best_merit = -1;
  for (const auto& [candidate, choices] : candidates_of(recipe, plan.sequence_grid)) {
    auto [learnt, merit] = sequence::fit_detectors(lessons, plan_of(candidate).sequence, run);
    if (merit <= best_merit) continue;
    best_merit = merit;
    best = {candidate, choices, std::move(learnt)};
  }
  for (const auto& lesson : lessons) {
    const auto names = each_of(lesson.classes, [&](int label) { return classes[label]; });
    if (lesson.people > 1) best.choices.push_back({"sequence.people", "2 for " + joined(names)});
  }
  return best;
}

std::optional<sequence::Detectors> detectors_of(const Model& model) {
  if (model.numeric())
    fail("the model gives a number for a whole clip, and knows no actions to find");
  return loaded([&]() -> std::optional<sequence::Detectors> {
    const Record& learnt = model.state().streaming;
    if (!sequence::Detectors::are_in(learnt)) return std::nullopt;
    return sequence::Detectors(plan_of(model.recipe()).sequence, learnt, model.classes(),
                               model.layout());
  });
}

std::unique_ptr<sequence::Spotter> run_spotter_of(const Model& model, Spotting spotting) {
  if (spotting == Spotting::early)
    fail("this model has not learnt how actions begin; train it again to have them announced");
  return loaded([&] {
    return sequence::runs::run_spotter(
        model.state().streaming, {model.classes(), model.layout(), model.state().extractor.people(),
                                  std::bind_front(opinion_of, model)});
  });
}

Model learn_stream(const Model& model, const RecordingSource& recordings, const RunOptions& run) {
  if (model.numeric()) return model;
  auto [recipe, choices, learnt] =
      fit_sequences(model.recipe(), recordings, model.classes(), model.layout(), run);
  if (learnt.entries().empty()) return model;
  ModelState state = model.state();
  state.recipe = recipe;
  state.streaming = std::move(learnt);
  std::erase_if(state.choices,
                [](const Choice& choice) { return choice.setting == "sequence.people"; });
  state.choices.insert(state.choices.end(), choices.begin(), choices.end());
  return Model(std::make_shared<const ModelState>(std::move(state)));
}

Model learn_stream(const Model& model, const ClipSource& clips, const RunOptions& run) {
  return learn_stream(model, *with_spans(borrowed(clips)), run);
}

Model learn_stream(const Model& model, std::span<const Recording> recordings,
                   const RunOptions& run) {
  return learn_stream(model, *source_of(recordings), run);
}

Model heeding_times(const Model& model, const RunOptions& run) {
  const sequence::Pace pace =
      loaded([&] { return sequence::stored_clock(model.state().streaming); });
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
