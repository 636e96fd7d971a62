#include "learn/row_learner.hpp"

#include <array>

#include "base/fail.hpp"
#include "base/kind.hpp"

namespace skelkern {

RowLearner read_row_learner(const Settings& settings) {
  static constexpr std::array kinds{Kind<RowLearner>{"ridge", read_landmark_ridge}};
  return read_kind(settings, kinds);
}

double number_within(const Record& record, const std::string& name, Range range) {
  const double value = record.number(name);
  if (value < range.low || value > range.high)
    fail("`{}` is {}; expected {} to {}", name, value, range.low, range.high);
  return value;
}

}  // namespace skelkern
