#include "layouts/sketch.hpp"

#include <algorithm>
#include <iterator>

#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

// The words of each run, with those that have a `*` once for each side.
std::vector<std::vector<std::string>> joint_runs(std::string_view text) {
  std::vector<std::vector<std::string>> runs;
  for (const auto part : split(text, ',')) {
    for (const auto* side : {"left", "right"}) {
      auto& run = runs.emplace_back();
      for (const auto word : split(trimmed(part), ' ')) {
        run.emplace_back(word);
        if (word.ends_with('*')) run.back().replace(word.size() - 1, 1, side);
      }
      if (part.find('*') == std::string_view::npos) break;
    }
  }
  return runs;
}

}  // namespace

Layout draw(const Sketch& sketch) {
  Layout layout{.name = std::string(sketch.name), .axes = sketch.axes};
  for (const auto& run : joint_runs(sketch.joints)) {
    layout.joints.insert(layout.joints.end(), run.begin(), run.end());
  }
  const auto place = [&](const std::string& joint) {
    return static_cast<int>(std::ranges::find(layout.joints, joint) - layout.joints.begin());
  };
  layout.parents.assign(layout.joints.size(), -1);
  for (const auto& run : joint_runs(sketch.bones)) {
    for (std::size_t i = 1; i < run.size(); ++i)
      layout.parents.at(place(run[i])) = place(run[i - 1]);
  }
  for (auto [text, role] :
       {std::pair{sketch.centre, &layout.centre}, {sketch.limbs, &layout.limbs}}) {
    for (const auto& run : joint_runs(text))
      std::ranges::transform(run, std::back_inserter(*role), place);
    std::ranges::sort(*role);
  }
  layout.left = {place("hip_left"), place("shoulder_left")};
  layout.right = {place("hip_right"), place("shoulder_right")};
  return layout;
}

}  // namespace skelkern
