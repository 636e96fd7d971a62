#pragma once

#include <span>
#include <string>
#include <vector>

#include "sequence/frames/pace.hpp"
#include "skelkern/recording.hpp"

namespace skelkern::sequence {

/// The times that a Stream would give the frames of one recording.
class Timeline {
 public:
  /// The clip must outlive it, and needs no coordinates. Throws unless its frame numbers are in
  /// order.
  Timeline(const Clip& clip, const Pace& pace);

  double operator[](int frame) const { return times_[frame]; }
  /// At a frame number, which need not be among the clip's.
  double at(std::int64_t number) const;
  /// The first frame of a span, and how many it has; there may be none.
  std::pair<int, int> frames_of(const LabelledSpan& span) const;

 private:
  const Clip& clip_;
  std::vector<double> times_;
};

/// The place of a label among the classes, or -1.
int class_number(std::span<const std::string> classes, const std::string& label);

}  // namespace skelkern::sequence
