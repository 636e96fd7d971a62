#include "learn/kernels/gram.hpp"

#include <cblas.h>

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "learn/kernels/halves.hpp"

namespace skelkern {
namespace {

// Columns are multiplied a panel at a time in single precision, and panels summed in double.
constexpr std::size_t panel_width = 1536;
// BLAS sums in another order at a ragged edge, so rows are padded to a multiple of any tile.
constexpr std::size_t row_multiple = 48;

class PanelProduct {
 public:
  explicit PanelProduct(std::size_t rows)
      : side_((rows + row_multiple - 1) / row_multiple * row_multiple),
        panels_{std::vector<float>(side_ * panel_width), std::vector<float>(side_ * panel_width)},
        product_(side_ * side_) {}

  /// Gathering is bound by memory, so one pass fills the panels of both halves.
  void gather(const FeatureMatrix& features, std::span<const HalfColumn> columns) {
    width_ = static_cast<int>(columns.size());
    for (std::size_t row = 0; row < features.rows(); ++row) {
      // Rows lie far apart, so the processor does not foresee the next.
      for (std::size_t i = 0; row + 1 < features.rows() && i < columns.size(); i += 8) {
        __builtin_prefetch(features.at(row + 1) + columns[i].column);
        __builtin_prefetch(features.at(row + 1) + columns[i].twin);
      }
      const float* x = features.at(row);
      float* even = &panels_[0][row * panel_width];
      float* odd = &panels_[1][row * panel_width];
      for (const auto& c : columns) {
        const float own = c.own * x[c.column];
        const float other = c.other * x[c.twin];
        *even++ = own + other;
        *odd++ = own - other;
      }
    }
  }

  void multiply(std::size_t half) {
    const int side = static_cast<int>(side_);
    cblas_ssyrk(CblasRowMajor, CblasUpper, CblasNoTrans, side, width_, 1, panels_[half].data(),
                panel_width, 0, product_.data(), side);
  }

  void add_row(std::size_t row, std::span<double> sums) const {
    for (std::size_t j = row; j < sums.size(); ++j) sums[j] += product_[row * side_ + j];
  }

 private:
  std::size_t side_;
  int width_ = 0;
  std::array<std::vector<float>, 2> panels_;
  std::vector<float> product_;
};

// Adds the products of the columns to the first of `halves`, and to any second those of the columns
// with their twins' signs turned.
void add_products(const FeatureMatrix& features, std::span<const HalfColumn> columns,
                  std::span<std::vector<double>> halves, std::vector<PanelProduct>& workers,
                  const RunOptions& run) {
  const std::size_t n = features.rows();
  const std::size_t panels = (columns.size() + panel_width - 1) / panel_width;
  for (std::size_t done = 0; done < panels; done += workers.size()) {
    const std::size_t wave = std::min(workers.size(), panels - done);
    for (std::size_t half = 0; half < halves.size(); ++half) {
      halves[half].resize(n * n);
      parallel_for(wave, run, {}, [&](std::size_t worker) {
        const auto rest = columns.subspan((done + worker) * panel_width);
        if (half == 0)
          workers[worker].gather(features, rest.first(std::min(panel_width, rest.size())));
        workers[worker].multiply(half);
      });
      parallel_for(n, run, {}, [&](std::size_t row) {
        for (std::size_t worker = 0; worker < wave; ++worker)
          workers[worker].add_row(row, {&halves[half][row * n], n});
      });
    }
    run.progress("comparing clips", done + wave, panels);
  }
}

std::vector<float> symmetric(const std::vector<double>& upper, std::size_t n) {
  std::vector<float> gram(upper.size());
  for (std::size_t i = 0; i < n && !upper.empty(); ++i) {
    for (std::size_t j = i; j < n; ++j)
      gram[i * n + j] = gram[j * n + i] = static_cast<float>(upper[i * n + j]);
  }
  return gram;
}

}  // namespace

std::vector<Gram> gram_matrices(const FeatureMatrix& features, const Columns& columns,
                                const RunOptions& run) {
  // Each worker has a product of its own; past 1 GB of them, more threads are not worth it.
  const std::size_t affordable = (std::size_t{1} << 28) / (features.rows() * features.rows() + 1);
  std::vector<PanelProduct> workers(std::min<std::size_t>(thread_count(run), affordable + 2),
                                    PanelProduct(features.rows()));
  std::vector<Gram> grams;
  for (const auto& part : columns.parts) {
    const std::size_t n = features.rows();
    std::array<std::vector<double>, 2> sums{std::vector<double>(n * n)};
    for (const int half : {0, 1}) {
      auto own = half_columns(part, columns.mirror, half == 0 ? 1 : -1);
      const auto paired = std::stable_partition(
          own.begin(), own.end(), [](const HalfColumn& c) { return c.twin == c.column; });
      add_products(features, {own.begin(), paired}, {&sums[half], 1}, workers, run);
      if (half == 0) add_products(features, {paired, own.end()}, sums, workers, run);
    }
    grams.push_back({n, symmetric(sums[0], n), symmetric(sums[1], n)});
  }
  return grams;
}

}  // namespace skelkern
