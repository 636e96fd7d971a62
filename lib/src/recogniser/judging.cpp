#include "recogniser/judging.hpp"

#include <algorithm>
#include <cmath>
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
  if (prediction.value) return left < 0.25;
  const double chance = 1.0 / static_cast<double>(prediction.ranking.size());
  return left < 0.05 || (left < 0.5 && prediction.score < (1 + chance) / 2);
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

std::vector<bool> unseen_columns(const Repairs& repairs, const Extractor& extractor) {
  if (repairs.unseen.empty()) return {};
  std::vector<bool> joints(extractor.layout()->joints.size());
  for (const int joint : repairs.unseen) joints[joint] = true;
  std::vector<bool> columns(extractor.size());
  for (const auto& descriptor : extractor.descriptors()) {
    for (const Block& block : descriptor.blocks) mark_unseen(block, joints, columns);
  }
  return columns;
}

Prediction judged(std::span<const float> features, const Repairs& repairs,
                  const ModelState& model) {
  const auto [scores, left] =
      model.classifier->judge(features, unseen_columns(repairs, model.extractor));
  Prediction plain = prediction_from(scores, model.sharpness, model.classes);
  if (is_a_guess(plain, left)) return {.label = "unknown", .known = false};
  if (left == 1 || plain.value) return plain;
  return prediction_from(scores, std::sqrt(left) * model.sharpness, model.classes);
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
    run.warn(
        fmt::format("in {} of {} clips the bodies were too tall or too wide for the model's, and "
                    "were put right. If "
                    "coordinates are shares of a picture, ‹picture_size› does that exactly",
                    stretched, repairs.size()));
  }
}

}  // namespace skelkern
