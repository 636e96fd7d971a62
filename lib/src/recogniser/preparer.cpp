#include "recogniser/preparer.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "skeleton/preparation/people.hpp"
#include "skeleton/wild_joints.hpp"
#include "skelkern/conform.hpp"

namespace skelkern {

std::size_t Preparer::add_way(Preparation steps) {
  std::erase_if(steps,
                [&](const PreparationStep& step) { return !step.obstacle(*layout_).empty(); });
  const auto name = &PreparationStep::name;
  for (std::size_t way = 0; way < ways_.size(); ++way) {
    if (std::ranges::equal(ways_[way], steps, {}, name, name)) return way;
  }
  const Preparation& first = ways_.empty() ? steps : ways_.front();
  const std::size_t common =
      std::ranges::mismatch(first, steps, {}, name, name).in1 - first.begin();
  shared_ = ways_.empty() ? common : std::min(shared_, common);
  ways_.push_back(std::move(steps));
  return ways_.size() - 1;
}

std::vector<Clip> Preparer::begun(const Clip& clip) const {
  check_clip(clip);
  auto views =
      clip.layout == layout_ ? points_of_view(clip) : points_of_view(conformed(clip, layout_));
  if (views.empty()) fail("{}: no joint is seen in any frame", clip.name);
  for (auto& view : views) {
    confidences_ ? trust_by_confidence(view) : view.confidences.clear();
    mend_wild_joints(view);
    for (std::size_t step = 0; step < shared_; ++step) ways_.front()[step].apply(view);
  }
  return views;
}

std::vector<Clip> Preparer::finished(std::vector<Clip> views, std::size_t way) const {
  for (auto& view : views) {
    for (std::size_t step = shared_; step < ways_[way].size(); ++step) ways_[way][step].apply(view);
  }
  return views;
}

}  // namespace skelkern
