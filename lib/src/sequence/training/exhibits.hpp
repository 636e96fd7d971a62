#pragma once

#include "sequence/scores/gallery.hpp"
#include "sequence/training/lesson.hpp"

namespace skelkern::sequence {

/// Whether actions are often likest to a mirror image of their own class, and seldom of another.
bool ignores_sides(const Lesson& lesson);

/// From a sample of each class's actions, with varied copies. For Mode::early, of their openings.
Gallery exhibit(const Lesson& lesson, Mode mode, bool mirror);

}  // namespace skelkern::sequence
