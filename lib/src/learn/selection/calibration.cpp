#include "learn/selection/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace skelkern {

std::vector<double> probabilities(std::span<const double> scores, double sharpness) {
  const double best = *std::max_element(scores.begin(), scores.end());
  std::vector<double> shares;
  shares.reserve(scores.size());
  for (const double score : scores) shares.push_back(std::exp(sharpness * (score - best)));
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

double fit_sharpness(std::span<const double> scores, std::span<const int> labels) {
  const std::size_t classes = scores.size() / labels.size();
  const double doubt = 1.0 / static_cast<double>(labels.size() + 2);
  // The loss is convex, so its slope, expected score less target score, has one zero.
  const auto slope = [&](double sharpness) {
    double sum = 0;
    for (std::size_t clip = 0; clip < labels.size(); ++clip) {
      const auto own = scores.subspan(clip * classes, classes);
      const auto shares = probabilities(own, sharpness);
      const double others =
          (std::accumulate(own.begin(), own.end(), 0.0) - own[labels[clip]]) / (classes - 1);
      sum += std::inner_product(own.begin(), own.end(), shares.begin(), 0.0) -
             ((1 - doubt) * own[labels[clip]] + doubt * others);
    }
    return sum;
  };
  double low = 0.05;
  double high = 200;
  for (int step = 0; step < 12; ++step) {
    const double middle = std::sqrt(low * high);
    (slope(middle) > 0 ? high : low) = middle;
  }
  return std::sqrt(low * high);
}

}  // namespace skelkern
