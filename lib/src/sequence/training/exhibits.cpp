#include "sequence/training/exhibits.hpp"
#include "base/places.hpp"
#include "sequence/training/variation.hpp"

namespace skelkern::sequence {
namespace {

struct Exhibit {
  const Passage* passage = nullptr;
  Bout action{};
  bool varied = false;
  bool mirrored = false;
};

std::vector<std::vector<Exhibit>> actions_by_class(const Lesson& lesson, std::size_t most) {
  std::vector<std::vector<Exhibit>> by_class(lesson.classes.size());
  for (const Passage& passage : lesson.passages) {
    if (passage.repeat) continue;
    for (const Bout& action : passage.actions) by_class[action.label].push_back({&passage, action});
  }
  Random random(1);
  for (auto& own : by_class) {
    random.shuffle(own);
    own.resize(std::min(own.size(), most));
  }
  return by_class;
}

Rows signatures_of(const std::vector<Exhibit>& exhibits, const Lesson& lesson, Mode mode) {
  Rows signatures(signature_size(lesson.shape));
  Random random(5);
  for (const auto& [passage, action, is_varied, mirrored] : exhibits) {
    const auto share = [&, length = action.end - action.start](double low,
                                                               double high) -> TickIndex {
      return std::llround(static_cast<double>(length) * random.uniform(low, high));
    };
    const TickIndex start =
        std::max<TickIndex>(action.start + (is_varied ? share(-0.17, 0.17) : 0), 0);
    TickIndex end = action.end + (is_varied ? share(-0.17, 0.17) : 0);
    if (mode == Mode::early)
      end = start + std::min<TickIndex>(share(0.25, 0.7), lesson.pace.ticks(lesson.pace.action));
    const TickIndex first =
        std::max<TickIndex>(start - lesson.pace.ticks(2 * lesson.pace.action), 0);
    const Rows ticks =
        varied(passage->ticks, first, end, lesson.shape, mirrored, is_varied ? 0.4 : 0, random);
    signatures.add(signature(ticks, 0, start - first, end - first, lesson.shape, 0));
  }
  return signatures;
}

Gallery gallery_of(const std::vector<Exhibit>& exhibits, const Rows& signatures,
                   std::size_t classes) {
  return {signatures, each_of(exhibits, [](const Exhibit& one) { return one.action.label; }),
          each_of(exhibits, [](const Exhibit& one) { return one.passage->fold; }), classes};
}

}  // namespace

bool ignores_sides(const Lesson& lesson) {
  if (lesson.shape.twins.empty()) return false;
  std::vector<Exhibit> exhibits;
  for (const auto& own :
       actions_by_class(lesson, std::max<std::size_t>(400 / lesson.classes.size(), 2))) {
    for (const Exhibit& one : own)
      exhibits.insert(exhibits.end(), {one, {one.passage, one.action, false, true}});
  }
  const Rows signatures = signatures_of(exhibits, lesson, Mode::offline);
  const Gallery gallery = gallery_of(exhibits, signatures, lesson.classes.size());
  std::size_t helped = 0;
  std::size_t misled = 0;
  for (TickIndex plain = 0; plain < signatures.end(); plain += 2) {
    auto distances = gallery.distances(signatures[plain]);
    for (std::size_t i = 0; i < distances.size(); ++i) {
      if (exhibits[i].passage->fold == exhibits[plain].passage->fold) distances[i] = HUGE_VAL;
    }
    const Exhibit& likest = exhibits[std::ranges::min_element(distances) - distances.begin()];
    if (likest.mirrored) ++(likest.action.label == exhibits[plain].action.label ? helped : misled);
  }
  return helped > exhibits.size() / 20 && helped > 4 * misled;
}

Gallery exhibit(const Lesson& lesson, Mode mode, bool mirror) {
  constexpr std::size_t most_copies = 6;
  const std::size_t most = std::clamp<std::size_t>(1000 / lesson.classes.size(), 12, 100);
  std::vector<Exhibit> exhibits;
  for (const auto& own : actions_by_class(lesson, most)) {
    for (std::size_t i = 0; i < std::min(most, most_copies * own.size()); ++i) {
      const std::size_t copy = i / own.size();
      const Exhibit& one = own[i % own.size()];
      exhibits.push_back(
          {one.passage, one.action, copy > 0, mirror && (copy + i % own.size()) % 2 == 1});
    }
  }
  return gallery_of(exhibits, signatures_of(exhibits, lesson, mode), lesson.classes.size());
}

}  // namespace skelkern::sequence
