#include "skelkern/conform.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "skeleton/clip_arrays.hpp"

namespace skelkern {
namespace {

[[noreturn]] void fail_to_conform(const Clip& clip, const Layout& wanted, const std::string& why) {
  fail(
      "{}: its layout is {} ({} joints), but the model's is {} ({} joints): {}. Train on clips "
      "like these, or name their joints with ‹layout›",
      clip.name, clip.layout->name, clip.layout->size(), wanted.name, wanted.size(), why);
}

std::vector<int> places_of(const std::vector<std::string>& wanted,
                           const std::vector<std::string>& own, std::vector<std::string>& lacking) {
  std::vector<int> places;
  for (const auto& name : wanted) {
    const auto found = std::find(own.begin(), own.end(), name);
    if (found == own.end()) lacking.push_back(name);
    places.push_back(static_cast<int>(found - own.begin()));
  }
  return places;
}

}  // namespace

void check_clip(const Clip& clip) {
  if (!clip.layout) fail("{}: the clip has no layout", clip.name);
  if (clip.people < 1 || clip.frames < 1) fail("{}: the clip is empty", clip.name);
  const std::size_t frames = clip.frames;
  const auto expect = [&](std::string_view what, std::size_t size, std::size_t wanted) {
    if (size != wanted) fail("{}: {} {}; expected {}", clip.name, size, what, wanted);
  };
  expect("coordinates", clip.coordinates.size(),
         frames * clip.people * clip.layout->size() * clip.layout->axes);
  expect("scores", clip.scores.size(), frames * clip.layout->scores.size());
  if (!clip.confidences.empty())
    expect("confidences", clip.confidences.size(), frames * clip.people * clip.layout->size());
  if (!clip.times.empty()) expect("times", clip.times.size(), frames);
  if (!clip.frame_numbers.empty()) expect("frame numbers", clip.frame_numbers.size(), frames);

  constexpr float largest = 1e12F;  // squares must stay finite
  const auto too_large = [](float value) { return std::abs(value) > largest; };
  if (std::count_if(clip.coordinates.begin(), clip.coordinates.end(), too_large) +
          std::count_if(clip.scores.begin(), clip.scores.end(), too_large) >
      0) {
    fail("{}: a value is infinite or beyond ±{}", clip.name, largest);
  }
}

Clip conformed(const Clip& clip, const LayoutPtr& layout) {
  if (clip.layout->axes != layout->axes) {
    fail_to_conform(clip, *layout,
                    fmt::format("{} axes against {}", clip.layout->axes, layout->axes));
  }
  if (clip.layout->joints == layout->joints && clip.layout->scores == layout->scores) {
    Clip same = clip;
    same.layout = layout;
    return same;
  }
  std::vector<std::string> lacking;
  const auto joints = places_of(layout->joints, clip.layout->joints, lacking);
  if (!lacking.empty()) fail_to_conform(clip, *layout, "the clip lacks " + joined(lacking));
  const auto scores = places_of(layout->scores, clip.layout->scores, lacking);
  if (!lacking.empty())
    fail("{}: the model needs class scores, in the columns score_{}", clip.name,
         joined(lacking, ", score_"));

  Clip result = with_joints(clip, layout, joints);
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (std::size_t score = 0; score < scores.size(); ++score) {
      result.scores[frame * scores.size() + score] =
          clip.scores[frame * clip.layout->scores.size() + scores[score]];
    }
  }
  return result;
}

}  // namespace skelkern
