#include <array>
#include <numeric>

#include "learn/kernels/principal_axes.hpp"
#include "sequence/features/channels.hpp"

namespace skelkern::sequence {
namespace {

// It keeps a tracker's wildest guess from swamping the rest.
float deviation(float measure, float mean) {
  constexpr float furthest = 30;
  return std::isnan(measure) ? 0 : std::clamp(measure - mean, -furthest, furthest);
}

std::size_t total_of(const std::vector<std::size_t>& groups) {
  return std::reduce(groups.begin(), groups.end());
}

}  // namespace

Channels::Channels(std::vector<std::size_t> groups, std::vector<float> samples)
    : groups_(std::move(groups)), mean_(total_of(groups_)), axes_(each * mean_.size()) {
  constexpr float whitening = 0.7F;
  constexpr float noise = 0.02F;  // a group that varies less is not blown up to count alike
  arma::fmat all(samples.data(), measures(), samples.size() / measures(), false, true);
  for (std::size_t i = 0; i < measures(); ++i) {
    const arma::fvec values = all.row(i).t();
    const arma::fvec seen = values(arma::find_finite(values));
    mean_[i] = seen.empty() ? 0 : arma::mean(arma::clamp(seen, -30, 30));
  }
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i] = deviation(samples[i], mean_[i % measures()]);
  arma::fmat weights(axes_.data(), each, measures(), false, true);
  std::size_t first = 0;
  for (const std::size_t size : groups_) {
    const auto [axes, variances] = principal_axes(all.rows(first, first + size - 1), each);
    const arma::fvec squares = variances + noise * noise;
    const arma::fvec scales = arma::pow(squares, -whitening / 2);
    weights.submat(0, first, arma::size(axes.n_cols, size)) =
        arma::diagmat(scales / std::sqrt(arma::accu(squares % scales % scales))) * axes.t();
    first += size;
  }
}

Channels::Channels(std::vector<std::size_t> groups, const Record& record)
    : groups_(std::move(groups)),
      mean_(record.array<float>("mean", {total_of(groups_)}).values),
      axes_(record.array<float>("axes", {mean_.size(), each}).values) {}

void Channels::save(Record& record) const {
  record.put("mean", Array<float>{{measures()}, mean_});
  record.put("axes", Array<float>{{measures(), each}, axes_});
}

std::size_t Channels::size() const {
  std::size_t count = 0;
  for (const std::size_t size : groups_) count += std::min(size, each);
  return count;
}

void Channels::put(std::span<const float> measures, std::span<float> channels) const {
  auto next = channels.begin();
  std::size_t at = 0;
  for (const std::size_t size : groups_) {
    std::array<float, each> sums{};
    for (const std::size_t end = at + size; at < end; ++at) {
      const float value = deviation(measures[at], mean_[at]);
      for (std::size_t i = 0; i < each; ++i) sums[i] += value * axes_[at * each + i];
    }
    next = std::copy_n(sums.begin(), std::min(size, each), next);
  }
}

}  // namespace skelkern::sequence
