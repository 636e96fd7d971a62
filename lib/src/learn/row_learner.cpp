#include "learn/row_learner.hpp"

#include <array>

#include "base/kind.hpp"

namespace skelkern {

RowLearner read_row_learner(const Settings& settings) {
  static constexpr std::array kinds{Kind<RowLearner>{"ridge", read_landmark_ridge}};
  return read_kind(settings, kinds);
}

}  // namespace skelkern
