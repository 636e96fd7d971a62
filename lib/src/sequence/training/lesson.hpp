#pragma once

#include "sequence/training/passage.hpp"
#include "sequence/training/syllabus.hpp"

namespace skelkern::sequence {

/// A course, with the training recordings as a Watch would see them. Labels count its own classes.
struct Lesson : Course {
  TickShape shape;
  std::vector<Passage> passages{};

  TickIndex length() const;
};

/// One for each detector. Clips are spliced to stand in for recordings, as are the actions of
/// recordings that do not fit in memory. Nothing depends on the order of the files or the people.
std::vector<Lesson> make_lessons(const RecordingSource& source,
                                 std::span<const std::string> classes, const LayoutPtr& layout,
                                 int people, const RunOptions& run);

}  // namespace skelkern::sequence
