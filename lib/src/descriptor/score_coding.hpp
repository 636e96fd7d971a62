#pragma once

#include "descriptor/descriptor.hpp"
#include "tensor/pooling.hpp"

namespace skelkern {

/// A descriptor's `scores`: how the per-frame class scores of another model join its vectors.
class ScoreCoding {
 public:
  ScoreCoding(const Settings& settings, int pivots);

  /// One for each of the layout's scores. Together they weigh as much as a stream of 3-D points.
  /// Throws if the layout has no scores.
  std::vector<Channel> channels(const Binding& binding) const;
  /// frames × scores, from 0 to 1, or NaN where unknown.
  std::vector<float> values(const Clip& clip) const;

 private:
  PivotMap map_;
  double weight_;
  int most_rows_;
  bool softmax_;
};

}  // namespace skelkern
