#include "learn/kernels/fusion.hpp"

namespace skelkern {

Fusion::Fusion(std::span<const Gram> grams, std::span<const std::size_t> training_rows)
    : stride_(grams.front().rows),
      training_(training_rows.begin(), training_rows.end()),
      energies_(grams.size()) {
  halves_.reserve(2 * grams.size());
  for (std::size_t part = 0; part < grams.size(); ++part) {
    add_half(grams[part].even, part, false);
    if (!grams[part].odd.empty()) add_half(grams[part].odd, part, true);
  }
}

arma::vec Fusion::products_with(const Half& half, std::size_t row) const {
  arma::vec products(training_.size(), arma::fill::none);
  for (std::size_t i = 0; i < training_.size(); ++i)
    products[i] = half.gram[row * stride_ + training_[i]];
  return products;
}

// ⟨x − μ, y − μ⟩ = ⟨x, y⟩ − offset(x) − offset(y), with offset(x) = ⟨x, μ⟩ − ⟨μ, μ⟩/2.
void Fusion::add_half(const std::vector<float>& gram, std::size_t part, bool odd) {
  const std::size_t n = training_.size();
  Half& half = halves_.emplace_back(Half{.gram = gram.data(), .part = part, .odd = odd});
  half.offsets.zeros(n);
  half.squares.zeros(n);
  // By symmetry the sum of the rows holds each one's own sum, and whole rows add up fastest.
  std::vector<double> sums(stride_);
  for (const std::size_t row : training_) {
    const float* products = half.gram + row * stride_;
    for (std::size_t j = 0; j < stride_; ++j) sums[j] += products[j];
  }
  for (std::size_t j = 0; j < n; ++j) half.offsets[j] = sums[training_[j]];
  half.offsets /= static_cast<double>(n);
  for (std::size_t j = 0; j < n; ++j) half.squares[j] = half.gram[training_[j] * (stride_ + 1)];
  energies_[part] += arma::mean(half.squares);
  half.offsets -= arma::mean(half.offsets) / 2;
  half.squares -= 2 * half.offsets;
  half.variance = arma::mean(half.squares);
}

// Down to the diagonal.
template <class Real>
void Fusion::add_centred(const Half& half, double factor, std::size_t column, Real* sums) const {
  if (factor == 0) return;
  const float* products = half.gram + training_[column] * stride_;
  const double* offsets = half.offsets.memptr();
  const std::size_t* rows = training_.data();
  const double own = offsets[column];
  for (std::size_t i = 0; i <= column; ++i)
    sums[i] += static_cast<Real>(factor * (products[rows[i]] - (offsets[i] + own)));
}

Metric Fusion::metric(const Mixture& mixture) const {
  std::vector<double> variances(energies_.size());
  for (const auto& half : halves_)
    variances[half.part] += half.variance * (half.odd ? 1 - mixture.mirror : 1);
  Metric metric{.mirror = mixture.mirror};
  for (std::size_t part = 0; part < variances.size(); ++part) {
    const bool varies = variances[part] > 1e-6 * energies_[part];  // beyond rounding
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
  arma::mat sum(training_.size(), training_.size(), arma::fill::zeros);
  for (arma::uword j = 0; j < sum.n_cols; ++j) {
    for (const auto& half : halves_) add_centred(half, half.factor(metric), j, sum.colptr(j));
    sum.col(j) %= inverse * inverse[j];
  }
  return arma::symmatu(sum);
}

arma::fmat Fusion::part_kernels(double mirror) const {
  const Metric alike = metric({std::vector<double>(energies_.size(), 1), mirror});
  const std::size_t n = training_.size();
  arma::fmat kernels(n * (n + 1) / 2, energies_.size(), arma::fill::zeros);
  for (const auto& half : halves_) {
    for (std::size_t j = 0; j < n; ++j)
      add_centred(half, half.factor(alike), j, kernels.colptr(half.part) + j * (j + 1) / 2);
  }
  return kernels;
}

arma::mat Fusion::kernel(const Metric& metric, std::span<const std::size_t> rows) const {
  const arma::vec inverse = inverse_lengths(metric);
  arma::mat sum(training_.size(), rows.size());
  for (std::size_t j = 0; j < rows.size(); ++j) {
    arma::mat by_part(training_.size(), energies_.size(), arma::fill::zeros);
    arma::vec squares(energies_.size(), arma::fill::zeros);
    for (const auto& half : halves_) {
      if (half.factor(metric) == 0) continue;
      const arma::vec products = products_with(half, rows[j]);
      const double offset = arma::mean(products) - arma::mean(half.offsets);
      by_part.col(half.part) += half.factor(metric) * (products - half.offsets - offset);
      squares[half.part] += half.factor(metric) * (half.gram[rows[j] * (stride_ + 1)] - 2 * offset);
    }
    arma::vec fading(squares.n_elem);
    for (std::size_t part = 0; part < fading.n_elem; ++part)
      fading[part] = metric.fading(part, squares[part]);
    sum.col(j) = arma::sum(by_part.each_row() % fading.t(), 1) % inverse *
                 inverse_length(std::sqrt(arma::accu(arma::square(fading) % squares)));
  }
  return sum;
}

}  // namespace skelkern
