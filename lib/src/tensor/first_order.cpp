#include "tensor/first_order.hpp"

#include <algorithm>
#include <cmath>

#include "tensor/power_norm.hpp"

namespace skelkern {
namespace {

double pooled_with(FirstOrder kind, double so_far, double code, double share) {
  if (share == 1) return code;  // the first sample
  if (kind == FirstOrder::average) return so_far + (code - so_far) * share;
  return kind == FirstOrder::max ? std::max(so_far, code) : 1 - (1 - so_far) * (1 - code);
}

std::vector<float> pooled_codes(const SymmetricPooling& pooling, FirstOrder kind,
                                const SymmetricJob& job) {
  const std::size_t channels = pooling.channels.size();
  std::vector<double> pooled(pooling.side());
  std::vector<double> code(most_pivots);
  double seen = 0;
  for (int t = 0; t < job.count; ++t) {
    const std::span sample(job.samples + t * channels, channels);
    if (std::any_of(sample.begin(), sample.end(), [](float x) { return std::isnan(x); })) continue;
    const double trust = job.trust == nullptr ? 1 : job.trust[t];
    seen += trust;
    double* entry = pooled.data();
    for (std::size_t c = 0; c < channels; ++c) {
      const PivotMap& map = pooling.channels[c].map;
      map.encode(sample[c], std::span(code).first(map.size()));
      for (int k = 0; k < map.size(); ++k, ++entry)
        *entry = pooled_with(kind, *entry, code[k], trust / seen);
    }
  }
  std::vector<float> weighted;
  for (const auto& channel : pooling.channels) {
    for (int k = 0; k < channel.map.size(); ++k)
      weighted.push_back(static_cast<float>(channel.weight * pooled[weighted.size()]));
  }
  return weighted;
}

}  // namespace

void pool_first_order(const SymmetricPooling& pooling, FirstOrder kind,
                      std::span<const SymmetricJob> jobs) {
  const Normalisation& normalisation = pooling.normalisation;
  const PowerNorm entry_power{PowerKind::gamma, normalisation.entry_gamma};
  for (const auto& job : jobs) {
    auto pooled = pooled_codes(pooling, kind, job);
    if (normalisation.custom) normalisation.custom(pooled);
    for (std::size_t i = 0; i < pooled.size(); ++i) {
      double value = pooled[i];
      if (!normalisation.custom && value != 0)
        value *= std::pow(std::hypot(value, normalisation.floor), normalisation.gamma - 1);
      job.sum[i] += job.weight * static_cast<float>(entry_power(value));
    }
  }
}

}  // namespace skelkern
