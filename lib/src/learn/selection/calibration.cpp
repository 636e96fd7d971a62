#include "learn/selection/calibration.hpp"

#include <algorithm>
#include <armadillo>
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

Loss cross_entropy(std::span<const double> scores, std::span<const int> labels,
                   std::span<const double> weights) {
  const std::size_t count = labels.size();
  arma::mat below(scores.data(), scores.size() / count, count);  // the best of each clip
  below.each_row() -= arma::max(below, 0);
  arma::rowvec shares(weights.data(), count);
  shares /= arma::accu(shares);
  const double doubt = 1.0 / static_cast<double>(count + 2);
  arma::mat wanted(arma::size(below), arma::fill::value(doubt / (below.n_rows - 1)));
  for (std::size_t clip = 0; clip < count; ++clip) wanted(labels[clip], clip) = 1 - doubt;
  const arma::rowvec wanted_scores = arma::sum(wanted % below, 0);

  // Newton's method, held to steps that at most halve or double.
  double sharpness = 6;
  arma::mat given;
  arma::rowvec totals;
  for (int step = 0; step < 12; ++step) {
    given = arma::exp(sharpness * below);
    totals = arma::sum(given, 0);
    given.each_row() /= totals;
    const arma::rowvec mean = arma::sum(given % below, 0);
    const double curvature =
        arma::dot(shares, arma::sum(given % arma::square(below), 0) - arma::square(mean));
    const double newton = sharpness - arma::dot(shares, mean - wanted_scores) / (curvature + 1e-12);
    const double next = std::clamp(newton, std::max(sharpness / 2, 0.5), sharpness * 2);
    if (std::abs(next - sharpness) < 1e-3 * sharpness || step == 11) break;
    sharpness = next;
  }
  const arma::rowvec each = shares % (arma::log(totals) - sharpness * wanted_scores);
  given -= wanted;
  given.each_row() %= sharpness * shares;
  return {{each.begin(), each.end()}, {given.begin(), given.end()}};
}

}  // namespace skelkern
