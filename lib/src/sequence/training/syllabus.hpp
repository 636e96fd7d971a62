#pragma once

#include "sequence/training/outline.hpp"

namespace skelkern::sequence {

/// What one detector is to learn.
struct Course {
  std::vector<int> classes{};  ///< Among the model's, in rising order.
  int people = 1;
  int layer = 0;
  Pace pace{};
};

/// Divides the classes that have any action. Those that go on at the same time get different
/// layers, and those that mostly have a second person near are of two, unless `people` is given.
std::vector<Course> syllabus(const Outlines& outlines, std::size_t classes, int people);

}  // namespace skelkern::sequence
