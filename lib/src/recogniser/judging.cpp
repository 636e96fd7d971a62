#include "recogniser/judging.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "base/text.hpp"
#include "skeleton/clip_arrays.hpp"
#include "skelkern/conform.hpp"

namespace skelkern {
namespace {

// A clip of only some of the layout's joints has the others missing. One with joints of its own
// is of another skeleton, whose namesakes need not be the same points.
Clip widened(const Clip& clip, const LayoutPtr& layout) {
  const auto& own = clip.layout->joints;
  if (own.size() >= layout->joints.size() || clip.layout->axes != layout->axes ||
      clip.layout->scores != layout->scores || layout->name == "plain") {
    return conformed(clip, layout);
  }
  const auto places = each_of(layout->joints, [&](const std::string& joint) {
    const auto found = std::ranges::find(own, joint);
    return found == own.end() ? -1 : static_cast<int>(found - own.begin());
  });
  const bool subset = places.size() - std::ranges::count(places, -1) == own.size();
  return subset ? with_joints(clip, layout, places) : conformed(clip, layout);
}

// `left` is the share of the model's weight that lies on what was seen. With under half, an answer
// must be likelier right than not, beyond chance, even before its score is softened.
bool is_a_guess(const Prediction& prediction, double left) {
  constexpr double too_little = 0.05;
  constexpr double too_little_for_a_number = 0.25;
  constexpr double enough = 0.5;
  if (prediction.value) return left < too_little_for_a_number;
  const double chance = 1.0 / static_cast<double>(prediction.ranking.size());
  return left < too_little || (left < enough && prediction.score < (1 + chance) / 2);
}

}  // namespace

std::pair<Clip, Repairs> made_ready(const Clip& clip, const ModelState& model) {
  check_clip(clip);
  if (!model.restorer) return {clip, {}};
  Clip ready = widened(clip, model.extractor.layout());
  Repairs repairs = model.restorer->restore(ready);
  return {std::move(ready), std::move(repairs)};
}

Clip ReadyClips::clip(std::size_t index) const {
  auto [ready, repairs] = made_ready(clips_.clip(index), model_);
  repairs_[index] = std::move(repairs);
  return std::move(ready);
}

std::vector<float> guessed_columns(const Repairs& repairs, const Extractor& extractor) {
  if (repairs.guessed.empty()) return {};
  std::vector<float> columns(extractor.size());
  for (const auto& descriptor : extractor.descriptors()) {
    for (const Block& block : descriptor.blocks) spread_guesswork(block, repairs.guessed, columns);
  }
  return columns;
}

Judged judged(std::span<const float> features, const Repairs& repairs, const ModelState& model) {
  const auto [scores, left, faded] =
      model.classifier->judge(features, guessed_columns(repairs, model.extractor));
  const Prediction plain = prediction_from(scores, model.sharpness, model.classes);
  if (is_a_guess(plain, left)) {
    const bool is_a_class = std::ranges::count(model.classes, "unknown") > 0;
    return {{.label = is_a_class ? "(unknown)" : "unknown", .known = false}};
  }
  if (left == 1 || plain.value) return {plain, faded};
  return {prediction_from(scores, std::sqrt(left) * model.sharpness, model.classes), faded};
}

void warn_of_foreign_clips(std::span<const Repairs> repairs, std::span<const Judged> answers,
                           const ModelState& model, const RunOptions& run) {
  std::map<std::size_t, std::size_t> faded;
  for (const Judged& answer : answers) {
    for (const std::size_t part : answer.faded) ++faded[part];
  }
  for (const auto& [part, clips] : faded) {
    const DescriptorColumns& descriptor = model.extractor.descriptors()[part];
    run.warn(fmt::format(
        "the model goes by {}, but in that {} of {} clips are far from all that it was trained on, "
        "and "
        "are judged without it. If the unit or the frame rate differs, give ‹units› or ‹rate›",
        descriptor.about.empty() ? descriptor.name : descriptor.about, clips, answers.size()));
  }
  const auto unclocked = std::ranges::count_if(repairs, &Repairs::other_clock);
  if (unclocked == 0 || !model.extractor.heeds_times()) return;
  run.warn(
      fmt::format("the model goes by speed, but {} of {} clips have no times where its training "
                  "had, or the other way "
                  "round. Clips without are taken to have the training's frame rate, and training "
                  "without to have 30; "
                  "‹rate› says otherwise",
                  unclocked, repairs.size()));
}

void warn_of_repairs(std::span<const Repairs> repairs, const Layout& layout,
                     const RunOptions& run) {
  std::set<int> joints;
  std::size_t lacking = 0;
  for (const Repairs& own : repairs) {
    joints.insert(own.lacking.begin(), own.lacking.end());
    lacking += own.lacking.empty() ? 0 : 1;
  }
  if (lacking > 0) {
    run.warn(fmt::format(
        "{} of {} clips lack joints that the model was trained with, and are judged on the others: "
        "{}",
        lacking, repairs.size(),
        first_few(each_of(joints, [&](int joint) { return layout.joints[joint]; }), 24)));
  }
  if (const auto stretched = std::ranges::count_if(repairs, &Repairs::stretched); stretched > 0) {
    run.warn(fmt::format(
        "in {} of {} clips the bodies were too tall or too wide for the model's, and "
        "were put right. If coordinates are shares of a picture, ‹picture_size› does that exactly",
        stretched, repairs.size()));
  }
}

}  // namespace skelkern
