#pragma once

#include "learn/solvers/libsvm.hpp"
#include "tensor/spd_distance.hpp"
#include "toolbox/kinds.hpp"

namespace skelkern {

/// Rows of second-order features as points. A squared distance is the sum over their matrices,
/// each times its descriptor's weight.
class MatrixSpace {
 public:
  using Point = std::vector<SpdPoint>;

  /// Throws UsageError unless every part consists of symmetric matrices.
  MatrixSpace(ColumnsPtr columns, const SpdMetric& metric);

  Point point(std::span<const float> row) const;
  double squared(const Point& a, const Point& b) const;
  const SpdMetric& metric() const { return metric_; }

 private:
  ColumnsPtr columns_;
  SpdMetric metric_;
};

/// From a clip's squared distances to the training clips, to its scores.
struct DistanceRule {
  int classes = 0;
  std::vector<int> labels{};  ///< Of the training clips; −1 leaves one out.
  double scale = 1;           ///< Squared distances are divided by it.
  /// A class scores minus the mean distance to this many of its nearest clips. With 0, `machines`
  /// decide on the kernel exp(−d²/scale).
  int neighbours = 0;
  Machines machines{};

  Scores scores(const arma::vec& squared) const;
};

/// Keeps the training clips' features, `rows`.
ClassifierPtr make_distance_classifier(const MatrixSpace& space, Array<float> rows,
                                       DistanceRule rule);

SpdMetric read_spd_metric(const Settings& settings);

}  // namespace skelkern
