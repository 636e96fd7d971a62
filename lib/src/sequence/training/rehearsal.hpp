#pragma once

#include "sequence/training/lesson.hpp"

namespace skelkern::sequence {

/// The start of a passage, scored by a fit that never saw its fold.
struct Rehearsed {
  const Passage* passage;
  ScoreFeed feed;
  std::vector<Bout> actions{};
};

/// Of enough passages to choose a few dials on. All three must outlive the result.
std::vector<Rehearsed> rehearse(const Lesson& lesson, const Features& features, const RowFit& fit,
                                const RunOptions& run);

/// Leaves out the bouts that lie where nothing is known.
std::vector<Bout> decode(const Rehearsed& rehearsed, Mode mode, Decoder& decoder);

/// Up to 1, for each passage's bouts. Offline it is mostly frame F1, and live mostly event F1. For
/// announcements it is their F1, less a charge for lateness.
double merit_of(std::span<const std::vector<Bout>> found, std::span<const Rehearsed> rehearsed,
                Mode mode);

}  // namespace skelkern::sequence
