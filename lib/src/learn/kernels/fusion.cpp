#include "learn/kernels/fusion.hpp"

#include <algorithm>

#include "base/places.hpp"

namespace skelkern {
namespace {

// Both are shares of the rows' squared length.
constexpr double least_variance = 1e-6;        // less is the descriptors' own rounding
constexpr double least_sharp_variance = 1e-3;  // less, and 16 bits show in a kernel's third decimal

}  // namespace

Fusion::Fusion(std::span<const Gram> grams, std::span<const std::size_t> training_rows)
    : stride_(grams.front().rows),
      training_(training_rows.begin(), training_rows.end()),
      energies_(each_of(grams, [](const Gram& gram) { return gram.origin_square; })) {
  halves_.reserve(2 * grams.size());
  for (std::size_t part = 0; part < grams.size(); ++part) {
    add_half(grams[part].even, part, false);
    if (!grams[part].odd.empty()) add_half(grams[part].odd, part, true);
  }
}

// The training rows lie scattered, so the processor does not foresee the next.
void Fusion::fetch_row(const Half& half, std::size_t row) const {
  constexpr std::size_t cache_line = 16;
  constexpr std::size_t enough = 1024;  // to set the processor's own fetching going
  for (std::size_t j = 0; j < std::min(stride_, enough); j += cache_line)
    __builtin_prefetch(half.gram + row * stride_ + j);
}

// ⟨x − μ, y − μ⟩ = ⟨x, y⟩ − offset(x) − offset(y), with offset(x) = ⟨x, μ⟩ − ⟨μ, μ⟩/2.
void Fusion::add_half(const std::vector<float>& gram, std::size_t part, bool odd) {
  const std::size_t n = training_.size();
  Half& half = halves_.emplace_back(Half{.gram = gram.data(), .part = part, .odd = odd});
  // By symmetry the sum of the rows holds each one's own sum, and whole rows add up fastest.
  half.offsets.zeros(stride_);
  double* sums = half.offsets.memptr();
  for (std::size_t i = 0; i < n; ++i) {
    fetch_row(half, training_[(i + 1) % n]);
    const float* products = half.gram + training_[i] * stride_;
    for (std::size_t j = 0; j < stride_; ++j) sums[j] += products[j];
  }
  half.offsets /= static_cast<double>(n);
  double mean_square = 0;
  for (const std::size_t row : training_) mean_square += sums[row] / static_cast<double>(n);
  half.offsets -= mean_square / 2;
  half.squares.set_size(n);
  for (std::size_t j = 0; j < n; ++j) {
    const double square = half.gram[training_[j] * (stride_ + 1)];
    half.energy += square / static_cast<double>(n);
    half.squares[j] = square - 2 * sums[training_[j]];
  }
  half.variance = arma::mean(half.squares);
  energies_[part] += half.energy;
}

bool Fusion::blurs(std::span<const double> weights) const {
  return std::ranges::any_of(halves_, [&](const Half& half) {
    // A part that varies has at least half of its variance in one of its two halves.
    const bool may_count = 2 * half.variance > least_variance * energies_[half.part];
    return weights[half.part] > 0 && may_count &&
           half.variance < least_sharp_variance * half.energy;
  });
}

arma::vec Fusion::mixed_offsets(std::span<const double> factors) const {
  arma::vec offsets(stride_, arma::fill::zeros);
  for (std::size_t h = 0; h < halves_.size(); ++h) {
    const double factor = static_cast<float>(factors[h]);  // as mix_products has it
    for (std::size_t row = 0; row < stride_; ++row)
      offsets[row] += factor * halves_[h].offsets[row];
  }
  return offsets;
}

// Whole rows are mixed first, so that the training columns are picked out only once. Their level is
// taken off before that, as single precision would lose the little by which they differ from it.
void Fusion::mix_products(std::size_t row, std::span<const double> factors,
                          const arma::vec& offsets, arma::fvec& scratch,
                          std::span<double> products) const {
  scratch.zeros(stride_);
  for (std::size_t h = 0; h < halves_.size(); ++h) {
    if (factors[h] != 0) fetch_row(halves_[h], row);
  }
  double left = offsets[row];
  for (std::size_t h = 0; h < halves_.size(); ++h) {
    const auto factor = static_cast<float>(factors[h]);
    const auto level = static_cast<float>(2 * halves_[h].offsets[row]);
    const float* own = halves_[h].gram + row * stride_;
    if (factor == 0) continue;
    // Not BLAS, which would round an entry by its place among the test clips.
    std::transform(own, own + stride_, scratch.begin(), scratch.begin(),
                   [=](float product, float sum) { return sum + factor * (product - level); });
    left -= double{factor} * level;
  }
  for (std::size_t i = 0; i < products.size(); ++i)
    products[i] = scratch[training_[i]] - (offsets[training_[i]] + left);
}

Metric Fusion::metric(const Mixture& mixture) const {
  std::vector<double> variances(energies_.size());
  for (const auto& half : halves_)
    variances[half.part] += half.variance * (half.odd ? 1 - mixture.mirror : 1);
  Metric metric{.mirror = mixture.mirror};
  for (std::size_t part = 0; part < variances.size(); ++part) {
    const bool varies = variances[part] > least_variance * energies_[part];
    metric.scales.push_back(varies ? mixture.weights[part] / variances[part] : 0);
  }
  for (const std::size_t part : mixture.wary) {
    constexpr double leeway = 2;
    arma::vec squares(training_.size(), arma::fill::zeros);
    for (const auto& half : halves_) {
      if (half.part == part) squares += half.factor(metric) * half.squares;
    }
    metric.reaches.resize(variances.size());
    metric.reaches[part] = leeway * squares.max();
  }
  return metric;
}

arma::vec Fusion::inverse_lengths(const Metric& metric) const {
  arma::vec squares(training_.size(), arma::fill::zeros);
  for (const auto& half : halves_) squares += half.factor(metric) * half.squares;
  return squares.transform([](double square) { return inverse_length(std::sqrt(square)); });
}

arma::mat Fusion::kernel(const Metric& metric) const {
  const arma::vec inverse = inverse_lengths(metric);
  const auto factors = each_of(halves_, [&](const Half& half) { return half.factor(metric); });
  const arma::vec offsets = mixed_offsets(factors);
  arma::fvec scratch;
  arma::mat sum(training_.size(), training_.size(), arma::fill::none);
  for (arma::uword j = 0; j < sum.n_cols; ++j) {
    mix_products(training_[j], factors, offsets, scratch, {sum.colptr(j), j + 1});
    for (arma::uword i = 0; i <= j; ++i) sum.at(j, i) = sum.at(i, j) *= inverse[i] * inverse[j];
  }
  return sum;
}

arma::fmat Fusion::part_kernels(double mirror) const {
  const Metric alike = metric({std::vector<double>(energies_.size(), 1), mirror});
  const std::size_t n = training_.size();
  arma::fmat kernels(n * (n + 1) / 2, energies_.size(), arma::fill::zeros);
  for (const auto& half : halves_) {
    const auto factor = static_cast<float>(half.factor(alike));
    const auto offsets =
        each_of(training_, [&](std::size_t row) { return static_cast<float>(half.offsets[row]); });
    float* sums = kernels.colptr(half.part);
    for (std::size_t j = 0; factor != 0 && j < n; sums += ++j) {
      fetch_row(half, training_[(j + 1) % n]);
      const float* products = half.gram + training_[j] * stride_;
      const float own = offsets[j];
      for (std::size_t i = 0; i <= j; ++i)
        sums[i] += factor * (products[training_[i]] - offsets[i] - own);
    }
  }
  return kernels;
}

arma::mat Fusion::kernel(const Metric& metric, std::span<const std::size_t> rows) const {
  const arma::vec inverse = inverse_lengths(metric);
  arma::mat sum(training_.size(), rows.size(), arma::fill::none);
  std::vector<double> factors;
  arma::vec offsets;
  arma::fvec scratch;
  for (std::size_t j = 0; j < rows.size(); ++j) {
    arma::vec squares(energies_.size(), arma::fill::zeros);
    for (const auto& half : halves_) {
      squares[half.part] +=
          half.factor(metric) * (half.gram[rows[j] * (stride_ + 1)] - 2 * half.offsets[rows[j]]);
    }
    arma::vec fading(squares.n_elem);
    for (std::size_t part = 0; part < fading.n_elem; ++part)
      fading[part] = metric.fading(part, squares[part]);
    const auto own =
        each_of(halves_, [&](const Half& half) { return half.factor(metric) * fading[half.part]; });
    if (own != factors) offsets = mixed_offsets(factors = own);
    mix_products(rows[j], factors, offsets, scratch, {sum.colptr(j), sum.n_rows});
    sum.col(j) %= inverse * inverse_length(std::sqrt(arma::accu(arma::square(fading) % squares)));
  }
  return sum;
}

}  // namespace skelkern
