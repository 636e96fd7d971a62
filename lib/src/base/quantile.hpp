#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace skelkern {

/// The value that would stand at `rank` if they were sorted. It leaves them in another order.
///
/// On the few dozen values of a clip, std::nth_element spends most of its time on branches that
/// cannot be foreseen. These partitions have none.
template <class T>
T nth_smallest(std::span<T> values, std::size_t rank) {
  const auto gather_first = [&](const auto& belongs) {
    std::size_t count = 0;
    for (T& place : values) {
      const T value = place;
      place = values[count];
      values[count] = value;
      count += belongs(value) ? 1 : 0;
    }
    return count;
  };
  constexpr int most_rounds = 24;  // against an order that defeats the choice of pivots
  for (int round = 0; round < most_rounds && values.size() > 1; ++round) {
    const T a = values[values.size() / 4];
    const T b = values[values.size() / 2];
    const T pivot =
        std::max(std::min(a, b), std::min(std::max(a, b), values[3 * values.size() / 4]));
    std::size_t below = gather_first([&](T value) { return value < pivot; });
    if (below == 0) {
      below = gather_first([&](T value) { return !(value > pivot); });
      if (rank < below) return pivot;
    }
    values = rank < below ? values.first(below) : values.subspan(below);
    rank -= rank < below ? 0 : below;
  }
  std::nth_element(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(rank),
                   values.end());
  return values[rank];
}

/// The value that this share of the others lie below; 0 if there are none.
template <class T>
T quantile(std::vector<T> values, double share) {
  if (values.empty()) return 0;
  return nth_smallest<T>(values,
                         static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

}  // namespace skelkern
