#pragma once

#include <cstdint>
#include <deque>

#include "skelkern/clip.hpp"

namespace skelkern::sequence::runs {

/// The latest frames, from which an action is cut once it is over.
class History {
 public:
  explicit History(double seconds) : seconds_(seconds) {}

  /// Time must not run backwards.
  void add(Clip frame, std::int64_t number, double time);
  void clear() { frames_.clear(); }
  /// The frames in a time, both ends included, with wild joints mended. There may be none.
  /// No frame has more than `people`.
  Clip between(double start, double end, int people) const;

 private:
  double seconds_;
  std::deque<Clip> frames_;
};

}  // namespace skelkern::sequence::runs
