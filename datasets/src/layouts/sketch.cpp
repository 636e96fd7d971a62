#include "layouts/sketch.hpp"

#include <algorithm>

#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

using JointRun = std::vector<std::string>;

JointRun run_for_side(std::string_view text, std::string_view side) {
  JointRun run;
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
    run.emplace_back(word);
    if (word.ends_with('*')) run.back().replace(word.size() - 1, 1, side);
  }
  return run;
}

std::vector<JointRun> joint_runs(std::string_view text) {
  std::vector<JointRun> runs;
  for (const auto part : split(text, ',')) {
    runs.push_back(run_for_side(part, "left"));
    if (part.find('*') != std::string_view::npos) runs.push_back(run_for_side(part, "right"));
  }
  return runs;
}

std::vector<int> places_of(const Layout& layout, const JointRun& run) {
  std::vector<int> places;
  for (const auto& joint : run) {
    const auto found = std::find(layout.joints.begin(), layout.joints.end(), joint);
    places.push_back(static_cast<int>(found - layout.joints.begin()));
  }
  return places;
}

std::vector<int> sorted_places(const Layout& layout, std::string_view text) {
  std::vector<int> places;
  for (const auto& run : joint_runs(text)) {
    for (const int place : places_of(layout, run)) places.push_back(place);
  }
  std::sort(places.begin(), places.end());
  return places;
}

}  // namespace

Layout draw(const Sketch& sketch) {
  Layout layout{.name = std::string(sketch.name), .axes = sketch.axes};
  for (const auto& run : joint_runs(sketch.joints)) {
    layout.joints.insert(layout.joints.end(), run.begin(), run.end());
  }
  layout.parents.assign(layout.joints.size(), -1);
  for (const auto& run : joint_runs(sketch.bones)) {
    const auto chain = places_of(layout, run);
    for (std::size_t i = 1; i < chain.size(); ++i) layout.parents.at(chain[i]) = chain[i - 1];
  }
  layout.centre = sorted_places(layout, sketch.centre);
  layout.limbs = sorted_places(layout, sketch.limbs);
  layout.left = places_of(layout, run_for_side(sketch.sides, "left"));
  layout.right = places_of(layout, run_for_side(sketch.sides, "right"));
  return layout;
}

}  // namespace skelkern
