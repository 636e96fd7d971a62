#include "tensor/plain.hpp"

#include <armadillo>
#include <set>

namespace skelkern::testing {
namespace {

double raised(double x, double gamma, double floor = 0) {
  return x == 0 ? 0 : x * std::pow(x * x + floor * floor, (gamma - 1) / 2);
}

// The first mode's unfolding, transposed.
arma::mat fibres(const Tensor& tensor) {
  return {tensor.values.data(), tensor.values.size() / tensor.shape[0],
          static_cast<arma::uword>(tensor.shape[0])};
}

// Multiplies the first mode by `factor`, and moves it to the end.
Tensor turned(const Tensor& tensor, const arma::mat& factor) {
  Tensor result({tensor.shape[1], tensor.shape[2], tensor.shape[0]});
  const arma::mat product = factor * fibres(tensor).t();
  result.values.assign(product.begin(), product.end());
  return result;
}

Vector plain_square(Tensor sum, const Normalisation& normalisation) {
  const int d = sum.shape[0];
  arma::vec values;
  arma::mat vectors;
  arma::eig_sym(values, vectors, fibres(sum));
  for (double& value : values)
    value = raised(std::max(value, 0.0), normalisation.gamma, normalisation.floor);
  const arma::mat power = vectors * arma::diagmat(values) * vectors.t();
  Vector packed;
  for (int i = 0; i < d; ++i) {
    for (int j = i; j < d; ++j)
      packed.push_back(raised(power(i, j), normalisation.entry_gamma) * std::sqrt(i == j ? 1 : 2));
  }
  return packed;
}

bool is_whole(const float* values, std::size_t count) {
  return std::none_of(values, values + count, [](float value) { return std::isnan(value); });
}

}  // namespace

Tensor::Tensor(std::array<int, 3> sides)
    : shape(sides), values(std::size_t{1} * sides[0] * sides[1] * sides[2]) {}

void Tensor::add_outer(const Vector& a, const Vector& b, const Vector& c, double weight) {
  auto entry = values.begin();
  for (const double x : a) {
    for (const double y : b) {
      for (const double z : c) *entry++ += weight * x * y * z;
    }
  }
}

Vector code_of(const PivotMap& map, double value) {
  if (map.pivots == 0) return {value};
  value = std::clamp(value, map.low - 2 * map.sigma, map.high + 2 * map.sigma);
  arma::vec exponents(map.pivots);
  for (int k = 0; k < map.pivots; ++k)
    exponents[k] = -std::pow((value - map.pivot(k)) / map.sigma, 2);
  const arma::vec unit = arma::normalise(arma::exp(exponents - exponents.max()));
  return {unit.begin(), unit.end()};
}

Vector code_of(const std::vector<Channel>& channels, const float* sample) {
  Vector code;
  for (const auto& channel : channels) {
    for (const double entry : code_of(channel.map, *sample++))
      code.push_back(channel.weight * entry);
  }
  return code;
}

Tensor plain_epn(const Tensor& tensor, const Normalisation& normalisation) {
  std::array<arma::mat, 3> bases;
  Tensor core = tensor;
  for (auto& basis : bases) {
    arma::mat unused;
    arma::vec singular_values;
    arma::svd_econ(unused, singular_values, basis, fibres(core), "right", "std");
    core = turned(core, basis.t());
  }
  for (double& entry : core.values) entry = raised(entry, normalisation.gamma, normalisation.floor);
  for (const auto& basis : bases) core = turned(core, basis);
  for (double& entry : core.values) entry = raised(entry, normalisation.entry_gamma);
  return core;
}

Vector plain_pool(const SymmetricPooling& pooling, const SymmetricJob& job) {
  const int d = pooling.side();
  std::vector<Vector> codes;
  Vector weights;
  for (int t = 0; t < job.count; ++t) {
    const float* sample = job.samples + t * pooling.channels.size();
    if (!is_whole(sample, pooling.channels.size())) continue;
    codes.push_back(code_of(pooling.channels, sample));
    weights.push_back(job.trust == nullptr ? 1 : job.trust[t]);
  }
  Tensor mean({d, d, pooling.order == 3 ? d : 1});
  const double total = arma::accu(arma::vec(weights));
  for (std::size_t t = 0; t < codes.size(); ++t)
    mean.add_outer(codes[t], codes[t], pooling.order == 3 ? codes[t] : Vector{1},
                   weights[t] / total);
  if (pooling.order == 2) return plain_square(mean, pooling.normalisation);

  Tensor evened = plain_epn(mean, pooling.normalisation);
  Vector packed;
  for (int i = 0; i < d; ++i) {
    for (int j = i; j < d; ++j) {
      for (int k = j; k < d; ++k) {
        const auto distinct = std::set{i, j, k}.size();
        packed.push_back(evened(i, j, k) * std::sqrt(distinct * (distinct + 1) / 2.0));
      }
    }
  }
  return packed;
}

Vector plain_pool(const DisplacementPooling& pooling, const DisplacementJob& job) {
  const int z = pooling.time.size();
  const std::vector<Channel> axes(pooling.axes, {pooling.space});
  Tensor mean({pooling.axes * pooling.space.size(), z, z});
  double total = 0;
  for (int early = 0; early < job.count; ++early) {
    for (int late = early; late < job.count; ++late) {
      std::array<float, 3> move{};
      for (int axis = 0; axis < pooling.axes; ++axis)
        move[axis] = job.a[early * job.stride + axis] - job.b[late * job.stride + axis];
      if (!is_whole(move.data(), 3)) continue;
      const double weight =
          std::exp(-std::pow(time_of(late - early, job.count) / pooling.lag_sigma, 2) / 2);
      mean.add_outer(code_of(axes, move.data()), code_of(pooling.time, time_of(early, job.count)),
                     code_of(pooling.time, time_of(late, job.count)), weight);
      total += weight;
    }
  }
  for (double& entry : mean.values) entry /= total;
  const Tensor evened = plain_epn(mean, pooling.normalisation);
  Vector kept;
  for (int at = 0; at < static_cast<int>(evened.values.size()); ++at) {
    if (!job.strict_upper || at / z % z < at % z) kept.push_back(evened.values[at]);
  }
  return kept;
}

double relative_gap(const std::vector<float>& a, const Vector& b) {
  if (a.size() != b.size()) return INFINITY;
  double gap = 0;
  double length = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    gap += std::pow(a[i] - b[i], 2);
    length += b[i] * b[i];
  }
  return std::sqrt(gap / length);
}

}  // namespace skelkern::testing
