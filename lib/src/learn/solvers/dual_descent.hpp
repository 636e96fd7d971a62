#pragma once

#include <span>
#include <vector>

#include "learn/kernels/unit_rows.hpp"

namespace skelkern {

/// A machine for each class, which decides weights·row + bias.
struct Descent {
  std::vector<float> weights{};  ///< machines × the rows' width
  std::vector<double> bias{};
  int passes = 0;
  bool converged = false;
};

/// One-against-rest SVMs in memory that is linear in the rows. The problem is libsvm's: for each
/// class, maximise Σαᵢ − ½‖w‖² with w = Σαᵢyᵢxᵢ, 0 ≤ αᵢ ≤ c and Σαᵢyᵢ = 0.
///
/// It is dual coordinate descent, taken a block of rows at a time for all classes together, so that
/// the work is matrix products. The equality is met by the method of multipliers, whose multiplier
/// is the bias. The result does not depend on the thread count.
Descent descend(const UnitRows& rows, std::span<const int> labels, int classes, double c,
                const RunOptions& run);

}  // namespace skelkern
