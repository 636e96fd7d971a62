#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace skelkern {

/// The value that this share of the others lie below; 0 if there are none.
template <class T>
T quantile(std::vector<T> values, double share) {
  if (values.empty()) return 0;
  const auto at =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

}  // namespace skelkern
