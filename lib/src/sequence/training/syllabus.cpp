#include <map>
#include <set>

#include "base/places.hpp"
#include "base/quantile.hpp"
#include "sequence/training/syllabus.hpp"

namespace skelkern::sequence {
namespace {

struct ClassFacts {
  std::vector<double> lengths{};
  double seconds = 0;
  std::size_t paired = 0;
  std::map<int, double> shared{};  // seconds, with each other class
};

std::vector<ClassFacts> class_facts(const Outlines& outlines, std::size_t classes) {
  std::vector<ClassFacts> facts(classes);
  for (const Outline& outline : outlines.each) {
    for (auto action = outline.actions.begin(); action != outline.actions.end(); ++action) {
      if (action->label < 0) continue;
      ClassFacts& own = facts[action->label];
      own.seconds += own.lengths.emplace_back(action->end - action->start);
      own.paired += action->pair.empty() ? 0 : 1;
      for (auto next = action + 1; next != outline.actions.end() && next->start < action->end;
           ++next) {
        if (next->label < 0 || next->label == action->label) continue;
        const double both = std::min(action->end, next->end) - next->start;
        own.shared[next->label] += both;
        facts[next->label].shared[action->label] += both;
      }
    }
  }
  return facts;
}

// A little overlap is only where one action runs into the next.
int free_layer(const std::vector<ClassFacts>& facts, int label, const std::vector<int>& layers) {
  std::set<int> taken;
  for (const auto& [other, both] : facts[label].shared) {
    if (other < label && both > 0.2 * std::min(facts[label].seconds, facts[other].seconds))
      taken.insert(layers[other]);
  }
  int layer = 0;
  while (taken.contains(layer)) ++layer;
  return layer;
}

Pace pace_of(const Course& course, const std::vector<ClassFacts>& facts, Pace pace) {
  std::vector<double> all;
  for (const int label : course.classes) {
    pace.usual.push_back(std::max(quantile(facts[label].lengths, 0.5), 0.1));
    all.insert(all.end(), facts[label].lengths.begin(), facts[label].lengths.end());
  }
  constexpr double longest_action = 6;  // seconds; what lasts longer is a state, told by less of it
  constexpr double ticks_an_action = 24;
  pace.action =
      std::clamp(std::max(std::min(quantile(all, 0.5), longest_action), 4 * pace.frame), 0.4, 60.0);
  pace.tick = std::max(std::clamp(pace.action / ticks_an_action, 1.0 / 60, 0.15), pace.frame);
  pace.longest = std::min(2 * quantile(all, 1), 120.0);
  return pace;
}

}  // namespace

std::vector<Course> syllabus(const Outlines& outlines, std::size_t classes, int people) {
  const auto facts = class_facts(outlines, classes);
  std::vector<int> layers;
  std::map<std::pair<int, int>, std::vector<int>> members;
  for (const ClassFacts& own : facts) {
    const auto label = static_cast<int>(layers.size());
    layers.push_back(free_layer(facts, label, layers));
    const bool paired = people == 0 ? 4 * own.paired >= 3 * own.lengths.size() : people == 2;
    if (!own.lengths.empty()) members[{layers.back(), paired ? 2 : 1}].push_back(label);
  }
  return each_of(members, [&](const auto& entry) {
    Course course{entry.second, entry.first.second, entry.first.first};
    course.pace = pace_of(course, facts, outlines.clock);
    return course;
  });
}

}  // namespace skelkern::sequence
