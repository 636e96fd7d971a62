#include "learn/kernels/gram.hpp"

#include <cblas.h>

#include <algorithm>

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
        panel_(side_ * panel_width),
        product_(side_ * side_) {}

  void multiply(const FeatureMatrix& features, std::span<const HalfColumn> columns) {
    for (std::size_t row = 0; row < features.rows(); ++row) {
      const float* x = features.at(row);
      float* out = &panel_[row * panel_width];
      // Rows lie far apart, so the processor does not foresee the next.
      for (std::size_t i = 0; row + 1 < features.rows() && i < columns.size(); i += 8) {
        __builtin_prefetch(features.at(row + 1) + columns[i].column);
        __builtin_prefetch(features.at(row + 1) + columns[i].twin);
      }
      for (const auto& c : columns) *out++ = c.own * x[c.column] + c.other * x[c.twin];
    }
    const int side = static_cast<int>(side_);
    cblas_ssyrk(CblasRowMajor, CblasUpper, CblasNoTrans, side, static_cast<int>(columns.size()), 1,
                panel_.data(), panel_width, 0, product_.data(), side);
  }

  void add_row(std::size_t row, std::span<double> sums) const {
    for (std::size_t j = row; j < sums.size(); ++j) sums[j] += product_[row * side_ + j];
  }

 private:
  std::size_t side_;
  std::vector<float> panel_;
  std::vector<float> product_;
};

std::vector<float> gram_of(const FeatureMatrix& features, std::span<const HalfColumn> columns,
                           std::vector<PanelProduct>& workers, const RunOptions& run) {
  const std::size_t n = features.rows();
  std::vector<double> sums(n * n);
  const std::size_t panels = (columns.size() + panel_width - 1) / panel_width;
  for (std::size_t done = 0; done < panels; done += workers.size()) {
    const std::size_t wave = std::min(workers.size(), panels - done);
    parallel_for(wave, run, {}, [&](std::size_t worker) {
      const auto rest = columns.subspan((done + worker) * panel_width);
      workers[worker].multiply(features, rest.first(std::min(panel_width, rest.size())));
    });
    parallel_for(n, run, {}, [&](std::size_t row) {
      for (std::size_t worker = 0; worker < wave; ++worker)
        workers[worker].add_row(row, {&sums[row * n], n});
    });
    run.progress("comparing clips", done + wave, panels);
  }
  std::vector<float> gram(n * n);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = i; j < n; ++j)
      gram[i * n + j] = gram[j * n + i] = static_cast<float>(sums[i * n + j]);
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
    Gram& gram = grams.emplace_back(Gram{.rows = features.rows()});
    gram.even = gram_of(features, half_columns(part, columns.mirror, 1), workers, run);
    if (columns.mirror.empty()) continue;
    const auto odd = half_columns(part, columns.mirror, -1);
    if (!odd.empty()) gram.odd = gram_of(features, odd, workers, run);
  }
  return grams;
}

}  // namespace skelkern
