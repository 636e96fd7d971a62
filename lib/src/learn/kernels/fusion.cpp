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
  half.centred.set_size(n, n);
  for (std::size_t j = 0; j < n; ++j) half.centred.col(j) = products_with(half, training_[j]);
  energies_[part] += arma::trace(half.centred) / n;
  half.offsets = arma::mean(half.centred, 0).t();
  half.offsets -= arma::mean(half.offsets) / 2;
  for (std::size_t j = 0; j < n; ++j) half.centred.col(j) -= half.offsets + half.offsets[j];
  half.variance = arma::trace(half.centred) / n;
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
  return metric;
}

arma::vec Fusion::inverse_lengths(const Metric& metric) const {
  arma::vec squares(training_.size(), arma::fill::zeros);
  for (const auto& half : halves_) squares += half.factor(metric) * half.centred.diag();
  return squares.transform([](double square) { return inverse_length(std::sqrt(square)); });
}

arma::mat Fusion::kernel(const Metric& metric) const {
  const arma::vec inverse = inverse_lengths(metric);
  arma::mat sum(training_.size(), training_.size(), arma::fill::zeros);
  for (arma::uword j = 0; j < sum.n_cols; ++j) {
    arma::vec column = sum.unsafe_col(j);
    for (const auto& half : halves_) {
      if (half.factor(metric) != 0) column += half.factor(metric) * half.centred.unsafe_col(j);
    }
    column %= inverse * inverse[j];
  }
  return sum;
}

arma::mat Fusion::kernel(const Metric& metric, std::span<const std::size_t> rows) const {
  const arma::vec inverse = inverse_lengths(metric);
  arma::mat sum(training_.size(), rows.size(), arma::fill::zeros);
  for (std::size_t j = 0; j < rows.size(); ++j) {
    double square = 0;
    for (const auto& half : halves_) {
      const arma::vec products = products_with(half, rows[j]);
      const double offset = arma::mean(products) - arma::mean(half.offsets);
      sum.col(j) += half.factor(metric) * (products - half.offsets - offset);
      square += half.factor(metric) * (half.gram[rows[j] * (stride_ + 1)] - 2 * offset);
    }
    sum.col(j) %= inverse * inverse_length(std::sqrt(square));
  }
  return sum;
}

}  // namespace skelkern
