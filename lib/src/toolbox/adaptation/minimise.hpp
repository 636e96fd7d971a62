#pragma once

#include <functional>
#include <vector>

namespace skelkern {

/// Gives its value at `x`, and fills `gradient`, which has x's size.
using Objective =
    std::function<double(const std::vector<double>& x, std::vector<double>& gradient)>;

/// At most `steps` of limited-memory BFGS from `x`. No step raises the objective.
std::vector<double> minimise(const Objective& objective, std::vector<double> x, int steps);

}  // namespace skelkern
