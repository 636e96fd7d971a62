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

std::vector<int> match_announcements(std::span<const Interval> found,
                                     std::span<const Interval> truth) {
  std::vector<int> matches(found.size(), -1);
  std::vector<bool> taken(truth.size());
  for (std::size_t f = 0; f < found.size(); ++f) {
    for (std::size_t t = 0; t < truth.size() && matches[f] < 0; ++t) {
      if (taken[t] || truth[t].label != found[f].label || found[f].end <= truth[t].start ||
          found[f].end > truth[t].end)
        continue;
      matches[f] = static_cast<int>(t);
      taken[t] = true;
    }
  }
  return matches;
}

void add_coverage(std::span<const Interval> found, std::span<const Interval> truth,
                  std::span<Coverage> by_label) {
  // A label, a place, and the steps there in how many found and true intervals are open.
  std::vector<std::tuple<int, double, int, int>> edges;
  for (const auto& [label, start, end] : found)
    edges.insert(edges.end(), {{label, start, 1, 0}, {label, end, -1, 0}});
  for (const auto& [label, start, end] : truth)
    edges.insert(edges.end(), {{label, start, 0, 1}, {label, end, 0, -1}});
  std::ranges::sort(edges);
  int open_found = 0;
  int open_truth = 0;
  double last = 0;
  for (const auto& [label, place, more_found, more_truth] : edges) {
    if (open_found > 0) by_label[label].found += place - last;
    if (open_truth > 0) by_label[label].truth += place - last;
    if (open_found > 0 && open_truth > 0) by_label[label].both += place - last;
    open_found += more_found;
    open_truth += more_truth;
    last = place;
  }
}

double mean_f1(std::span<const Coverage> by_label) {
  double sum = 0;
  double count = 0;
  for (const Coverage& own : by_label) {
    sum += own.f1();
    count += own.truth > 0 ? 1 : 0;
  }
  return sum / std::max(count, 1.0);
}

}  // namespace skelkern
