#pragma once

#include <armadillo>
#include <span>
#include <vector>

#include "learn/kernels/gram.hpp"
#include "learn/kernels/metric.hpp"

namespace skelkern {

/// How much each kernel counts.
struct Mixture {
  std::vector<double> weights{};
  double mirror = 0;
  std::vector<std::size_t> wary{};  ///< The parts that are not believed far beyond training.
};

/// Fuses the parts' kernels for one training set. Each is centred on the training rows and scaled
/// to their unit variance; the weighted sum is then normalised so that every clip has length 1.
class Fusion {
 public:
  /// The Gram matrices must outlive it.
  Fusion(std::span<const Gram> grams, std::span<const std::size_t> training_rows);

  /// Whether a part with weight varies, but by so little beside its length that rounding blurs it.
  /// Gram matrices about one of the training rows would not.
  bool blurs(std::span<const double> weights) const;
  Metric metric(const Mixture& mixture) const;
  /// training × training
  arma::mat kernel(const Metric& metric) const;
  /// training × `rows`
  arma::mat kernel(const Metric& metric, std::span<const std::size_t> rows) const;
  /// The kernels of the parts alone, each of unit variance. A column holds the upper triangle of
  /// one training × training matrix, column by column.
  arma::fmat part_kernels(double mirror) const;
  /// For each training row, 1 over its length before normalising.
  arma::vec inverse_lengths(const Metric& metric) const;

 private:
  // The even or the odd half of one part.
  struct Half {
    const float* gram = nullptr;
    std::size_t part = 0;
    bool odd = false;
    arma::vec offsets{};  // what centring takes from the products of each row, training or not
    arma::vec squares{};  // of the centred training rows
    double energy = 0;    // their mean before centring
    double variance = 0;  // and after

    double factor(const Metric& metric) const {
      return metric.scales[part] * (odd ? 1 - metric.mirror : 1);
    }
  };

  void add_half(const std::vector<float>& gram, std::size_t part, bool odd);
  void fetch_row(const Half& half, std::size_t row) const;
  // A row's centred products with the first training rows, summed over the halves.
  void mix_products(std::size_t row, std::span<const double> factors, const arma::vec& offsets,
                    arma::fvec& scratch, std::span<double> products) const;
  arma::vec mixed_offsets(std::span<const double> factors) const;

  std::size_t stride_;
  std::vector<std::size_t> training_;
  std::vector<Half> halves_;
  std::vector<double> energies_;  // each part's mean squared length, with that of its origin
};

}  // namespace skelkern
