#include "skeleton/preparation/preparation.hpp"

#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "skeleton/preparation/mending_steps.hpp"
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

Apply read_mend_spikes(const Settings& settings) {
  return [least = settings.number("least", 0.25, {1e-3, 100})](Clip& clip) {
    mend_spikes(clip, least);
  };
}

Apply read_denoise(const Settings& settings) {
  return [floor = settings.number("floor", 0.006, {0, 1})](Clip& clip) { denoise(clip, floor); };
}

Apply read_level(const Settings& settings) {
  return [most = settings.number("most", 32, {0, 90})](Clip& clip) { level(clip, most); };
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

std::string_view lacks_depth(const Layout& layout) {
  return layout.axes < 3 ? "the joints are 2-D" : "";
}

std::string_view lacks_heading(const Layout& layout) {
  if (layout.axes < 3) return lacks_depth(layout);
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

constexpr std::array<StepKind, 15> step_kinds{{
    {.name = "require-complete", .plain = [](Clip& clip) { require_complete(clip); }},
    {.name = "fill-gaps", .read = read_fill_gaps},
    {.name = "mend-swaps", .plain = mend_swaps},
    {.name = "mend-spikes", .read = read_mend_spikes},
    {.name = "denoise", .read = read_denoise},
    {.name = "level", .read = read_level},
    {.name = "smooth", .read = read_smooth},
    {.name = "resample", .read = read_resample},
    {.name = "centre", .plain = centre_clip},
    {.name = "centre-frames", .plain = centre_frames},
    {.name = "scale-body", .read = read_scale_body},
    {.name = "limb-lengths", .plain = steady_limb_lengths, .obstacle = lacks_bones},
    {.name = "face-forward", .plain = face_forward, .obstacle = lacks_heading},
    {.name = "face-forward-frames", .plain = face_forward_frames, .obstacle = lacks_heading},
    {.name = "face-partner", .plain = face_partner, .obstacle = lacks_depth},
}};

Settings::Words step_names() {
  return each_of(step_kinds, [](const StepKind& kind) { return std::string(kind.name); });
}

void add_steps(const Settings& recipe, const Settings::Words& names, Preparation& steps) {
  for (const auto& name : names) {
    const auto& kind = *std::ranges::find(step_kinds, name, &StepKind::name);
    steps.push_back(
        {name, kind.read != nullptr ? kind.read(recipe.table(name)) : kind.plain, kind.obstacle});
  }
}

}  // namespace

Preparation read_preparation(const Settings& recipe) {
  for (const auto& kind : step_kinds) {
    // A step's values may outlast its place in the list.
    if (kind.read != nullptr && recipe.has(kind.name)) kind.read(recipe.table(kind.name));
  }
  Preparation steps;
  add_steps(recipe, recipe.words("prepare", {}, step_names()), steps);
  return steps;
}

Preparation read_own_preparation(const Settings& recipe, const Settings& descriptor) {
  const auto listed = [&](std::string_view key) {
    return descriptor.has(key) ? descriptor.words(key, {}, step_names()) : Settings::Words{};
  };
  Preparation steps = read_preparation(recipe);
  std::erase_if(steps, [without = listed("without")](const PreparationStep& step) {
    return std::ranges::count(without, step.name) > 0;
  });
  add_steps(recipe, listed("prepare"), steps);
  return steps;
}

}  // namespace skelkern
