#include "skeleton/preparation/preparation.hpp"

#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "skeleton/preparation/spatial_steps.hpp"
#include "skeleton/preparation/temporal_steps.hpp"

namespace skelkern {
namespace {

using Apply = std::function<void(Clip&)>;

void require_complete(const Clip& clip) {
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      if (!clip.missing(0, frame, joint)) continue;
      fail(
          "{}: {} is missing (NaN) in frame {}, and this recipe needs every joint; "
          "‹preset=default› bridges gaps",
          clip.name, clip.layout->joints[joint], clip.frame_number(frame));
    }
  }
}

Apply read_fill_gaps(const Settings& settings) {
  return [longest = settings.integer("longest", 10, {0, 1e6})](Clip& clip) {
    fill_gaps(clip, longest);
  };
}

Apply read_scale_body(const Settings& settings) {
  return [size = settings.number("size", 1.2, {1e-3, 1e3})](Clip& clip) { scale_body(clip, size); };
}

Apply read_smooth(const Settings& settings) {
  return
      [sigma = settings.number("sigma", 1, {0, 100})](Clip& clip) { clip = smoothed(clip, sigma); };
}

Apply read_resample(const Settings& settings) {
  const int least = settings.integer("least", 1, {1, 10000});
  const int most = settings.integer("most", 64, {static_cast<double>(least), 10000});
  return
      [least, most](Clip& clip) { clip = resampled(clip, std::clamp(clip.frames, least, most)); };
}

std::string_view no_obstacle(const Layout& /*layout*/) { return {}; }

std::string_view lacks_heading(const Layout& layout) {
  if (layout.axes < 3) return "the joints are 2-D";
  return layout.left.empty() || layout.right.empty() ? "the layout names no left and right side"
                                                     : "";
}

std::string_view lacks_bones(const Layout& layout) {
  return *std::max_element(layout.parents.begin(), layout.parents.end()) < 0
             ? "the layout has no bones"
             : "";
}

struct StepKind {
  std::string_view name;
  void (*plain)(Clip&) = nullptr;            // for a step with no values,
  Apply (*read)(const Settings&) = nullptr;  // or else this
  std::string_view (*obstacle)(const Layout&) = no_obstacle;
};

constexpr std::array<StepKind, 9> step_kinds{{
    {.name = "require-complete", .plain = [](Clip& clip) { require_complete(clip); }},
    {.name = "fill-gaps", .read = read_fill_gaps},
    {.name = "smooth", .read = read_smooth},
    {.name = "resample", .read = read_resample},
    {.name = "centre", .plain = centre_clip},
    {.name = "centre-frames", .plain = centre_frames},
    {.name = "scale-body", .read = read_scale_body},
    {.name = "limb-lengths", .plain = steady_limb_lengths, .obstacle = lacks_bones},
    {.name = "face-forward", .plain = face_forward, .obstacle = lacks_heading},
}};

}  // namespace

std::vector<PreparationStep> read_preparation(const Settings& recipe) {
  Settings::Words names;
  for (const auto& kind : step_kinds) {
    names.emplace_back(kind.name);
    // A step's values may outlast its place in the list.
    if (kind.read != nullptr && recipe.has(kind.name)) kind.read(recipe.table(kind.name));
  }
  std::vector<PreparationStep> steps;
  for (const auto& name : recipe.words("prepare", {}, names)) {
    const auto& kind = step_kinds[std::find(names.begin(), names.end(), name) - names.begin()];
    steps.push_back(
        {name, kind.read != nullptr ? kind.read(recipe.table(name)) : kind.plain, kind.obstacle});
  }
  return steps;
}

}  // namespace skelkern
