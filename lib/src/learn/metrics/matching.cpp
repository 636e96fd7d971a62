#include "learn/metrics/matching.hpp"

#include <algorithm>
#include <tuple>

namespace skelkern {

std::vector<int> match_intervals(std::span<const Interval> found, std::span<const Interval> truth,
                                 double overlap) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t f = 0; f < found.size(); ++f) {
    for (std::size_t t = 0; t < truth.size(); ++t) {
      const Interval& a = found[f];
      const Interval& b = truth[t];
      const double both = std::min(a.end, b.end) - std::max(a.start, b.start);
      if (a.label != b.label || both <= 0) continue;
      const double share = both / (std::max(a.end, b.end) - std::min(a.start, b.start));
      if (share >= overlap) pairs.emplace_back(-share, f, t);
    }
  }
  std::sort(pairs.begin(), pairs.end());
  std::vector<int> matches(found.size(), -1);
  std::vector<bool> taken(truth.size());
  for (const auto& [closeness, f, t] : pairs) {
    if (matches[f] >= 0 || taken[t]) continue;
    matches[f] = static_cast<int>(t);
    taken[t] = true;
  }
  return matches;
}

}  // namespace skelkern
