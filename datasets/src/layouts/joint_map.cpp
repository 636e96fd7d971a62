#include "layouts/joint_map.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <tuple>

#include "base/fail.hpp"
#include "layouts/anatomy.hpp"
#include "layouts/catalogue.hpp"

namespace skelkern {
namespace {

// Neighbouring joints that some trackers confuse. They count only if they complete a layout.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> near_names{
    {{"foot_", "ankle_"},
     {"hand_", "wrist_"},
     {"handwrist_", "wrist_"},
     {"neck", "chest"},
     {"nose", "neck"},
     {"headtop", "head"}}};

int take_joint(std::multimap<std::string, int>& free, const std::string& name) {
  const auto found = free.lower_bound(name);
  return found != free.end() && found->first == name ? free.extract(found).mapped() : -1;
}

}  // namespace

JointMap whole_layout(const LayoutPtr& layout, int axes, const Space& space, std::string grounds) {
  JointMap map{layout, std::vector<int>(layout->joints.size()), space, std::move(grounds)};
  std::iota(map.places.begin(), map.places.end(), 0);
  if (axes != layout->axes) {
    Layout changed = *layout;
    changed.axes = axes;
    map.layout = make_layout(std::move(changed));
  }
  return map;
}

std::vector<int> match_names(const std::vector<std::string>& names, const Layout& layout) {
  std::multimap<std::string, int> spelt;
  for (int joint = 0; joint < layout.size(); ++joint) spelt.emplace(layout.joints[joint], joint);
  std::vector<int> places;
  places.reserve(names.size());
  for (const auto& name : names) places.push_back(take_joint(spelt, canonical_joint_name(name)));
  std::multimap<std::string, int> free;
  for (const auto& [name, joint] : spelt) free.emplace(anatomical_name(name), joint);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (places[i] < 0) places[i] = take_joint(free, anatomical_name(names[i]));
  }
  if (names.size() != layout.joints.size()) return places;
  auto completed = places;
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const auto& [near, meant] : near_names) {
      if (completed[i] >= 0) break;
      auto name = anatomical_name(names[i]);
      if (name.starts_with(near))
        completed[i] = take_joint(free, name.replace(0, near.size(), meant));
    }
  }
  return free.empty() ? completed : places;
}

JointMap part_of_layout(JointMap whole, std::vector<int> places) {
  std::vector<int> kept = places;
  std::erase(kept, -1);
  std::sort(kept.begin(), kept.end());
  if (kept.size() < whole.layout->joints.size()) {
    for (int& place : places) {
      if (place >= 0)
        place = static_cast<int>(std::lower_bound(kept.begin(), kept.end(), place) - kept.begin());
    }
    whole.space.guessed.layout = false;  // no other layout has just these numbers
    whole.grounds += fmt::format("; {} of its {} joints", kept.size(), whole.layout->size());
    whole.layout = make_layout(with_inferred_roles(*select_joints(*whole.layout, kept)));
  }
  whole.places = std::move(places);
  return whole;
}

std::optional<JointMap> recognise_names(const std::vector<std::string>& names, int axes) {
  const KnownLayout* best = nullptr;
  std::vector<int> best_places;
  std::tuple<bool, int, bool, bool, bool, int> best_merit;
  const bool has_face = std::any_of(names.begin(), names.end(), [](const std::string& name) {
    return canonical_joint_name(name).find("face") != std::string::npos;
  });
  for (const auto& known : known_layouts()) {
    const Layout& layout = *known.layout;
    if (!layout.detail.empty() && !has_face) continue;  // a face mesh is slow to match
    const bool whole = names.size() == layout.joints.size();
    if (names.size() > layout.joints.size() || (known.reordered && !whole) ||
        (best != nullptr && std::get<0>(best_merit) && !whole))
      continue;
    auto places = match_names(names, layout);
    if (std::count(places.begin(), places.end(), -1) > 0) continue;
    const bool in_order = whole && std::is_sorted(places.begin(), places.end());
    if (known.reordered && !in_order) continue;
    int spelt_alike = 0;
    for (std::size_t i = 0; i < names.size(); ++i) {
      spelt_alike += canonical_joint_name(names[i]) == layout.joints[places[i]] ? 1 : 0;
    }
    // Azure shares most names with MediaPipe, whose subsets are far commoner.
    const std::tuple merit{
        whole,         spelt_alike, in_order, layout.axes == axes, layout.name != "azure-kinect",
        -layout.size()};
    if (best != nullptr && merit <= best_merit) continue;
    best = &known;
    best_places = std::move(places);
    best_merit = merit;
  }
  if (best == nullptr) return std::nullopt;
  Space space = best->space;
  if (!std::get<0>(best_merit)) space.metres = 0;  // a few common names do not prove the tracker
  return part_of_layout(
      whole_layout(best->layout, axes, space, best->layout->name + ", by their names"),
      std::move(best_places));
}

}  // namespace skelkern
