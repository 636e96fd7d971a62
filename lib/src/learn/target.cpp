#include "learn/target.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/places.hpp"
#include "learn/selection/calibration.hpp"

namespace skelkern {
namespace {

std::vector<double> sizes_of(const Classes& classes) {
  std::vector<double> sizes(classes.count);
  for (const int label : classes.labels) ++sizes[label];
  return sizes;
}

}  // namespace

std::vector<int> Classes::without(std::span<const std::size_t> places) const {
  std::vector<int> kept = labels;
  for (const std::size_t place : places) kept[place] = -1;
  return kept;
}

std::shared_ptr<const Target> Classes::subset(std::span<const std::size_t> places) const {
  return std::make_shared<const Classes>(at_places(labels, places), count);
}

std::vector<double> Classes::goals() const {
  std::vector<double> goals(labels.size() * count, -1);
  for (std::size_t i = 0; i < labels.size(); ++i) goals[i * count + labels[i]] = 1;
  return goals;
}

double Classes::merit(std::span<const double> scores) const {
  constexpr double cap = 0.3;
  double sum = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const auto own = scores.subspan(i * count, count);
    double rival = -HUGE_VAL;
    for (int c = 0; c < count; ++c) rival = c == labels[i] ? rival : std::max(rival, own[c]);
    sum += std::min(cap, own[labels[i]] - rival);
  }
  return sum / static_cast<double>(labels.size());
}

double Classes::accuracy(std::span<const double> scores) const {
  double right = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const auto own = scores.subspan(i * count, count);
    right += std::ranges::max_element(own) - own.begin() == labels[i] ? 1 : 0;
  }
  return right / static_cast<double>(labels.size());
}

double Classes::sharpness(std::span<const double> scores) const {
  return fit_sharpness(scores, labels);
}

std::vector<double> Classes::offsets(double sharpness, double balance) const {
  const auto sizes = sizes_of(*this);
  // Classes of about one size are left alone: there the offsets would only add noise.
  const double common = std::ranges::max(sizes) / 1.5;
  return each_of(sizes, [&](double size) {
    return balance * std::log(std::max(common / std::max(size, 1.0), 1.0)) / sharpness;
  });
}

Loss Classes::loss(std::span<const double> scores) const {
  constexpr double fewest_to_count = 5;  // a class of one clip is not to outweigh the rest
  const auto sizes = sizes_of(*this);
  return cross_entropy(scores, labels, each_of(labels, [&](int label) {
                         return 1 / std::max(sizes[label], fewest_to_count);
                       }));
}

Numbers::Numbers(const std::vector<double>& values) : one_stratum_(values.size()) {
  const auto count = static_cast<double>(values.size());
  for (const double value : values) mean_ += value / count;
  for (const double value : values) deviation_ = std::hypot(deviation_, value - mean_);
  deviation_ /= std::sqrt(count);
  goals_ = each_of(values, [&](double value) { return (value - mean_) / deviation_; });
}

std::shared_ptr<const Target> Numbers::subset(std::span<const std::size_t> places) const {
  auto some = std::make_shared<Numbers>(*this);
  some->goals_ = at_places(goals_, places);
  some->one_stratum_.resize(places.size());
  return some;
}

// By least squares. Scores that tell nothing are shrunk to the mean, and never turned round.
double Numbers::gain(std::span<const double> scores) const {
  const double along = std::inner_product(scores.begin(), scores.end(), goals_.begin(), 0.0);
  const double square = std::inner_product(scores.begin(), scores.end(), scores.begin(), 1e-12);
  return std::clamp(along / square, 0.05, 2.0);
}

double Numbers::merit(std::span<const double> scores) const { return -loss(scores).total(); }

double Numbers::sharpness(std::span<const double> scores) const {
  return gain(scores) * deviation_;
}

std::vector<double> Numbers::offsets(double sharpness, double /*balance*/) const {
  return {mean_ / sharpness};
}

Loss Numbers::loss(std::span<const double> scores) const {
  const double factor = gain(scores);
  const auto count = static_cast<double>(goals_.size());
  Loss loss;
  for (std::size_t i = 0; i < goals_.size(); ++i) {
    const double error = factor * scores[i] - goals_[i];
    loss.each.push_back(error * error / count);
    loss.slopes.push_back(2 * factor * error / count);
  }
  return loss;
}

}  // namespace skelkern
