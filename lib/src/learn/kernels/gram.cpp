#include "learn/kernels/gram.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace skelkern {
namespace {

// So many rows of a panel stay in the second-level cache.
constexpr std::size_t cached_rows = 90;

// To the blocks on and above the diagonal.
void add_panel_products(const HalfRows& rows, std::size_t panel, std::vector<double>& gram,
                        const RunOptions& run) {
  const std::size_t n = rows.rows();
  std::vector<std::pair<std::size_t, std::size_t>> blocks;
  for (std::size_t column = 0; column < n; column += cached_rows) {
    for (std::size_t row = 0; row <= column; row += cached_rows) blocks.emplace_back(row, column);
  }
  const auto block_at = [&](std::size_t first) {
    return rows.block(panel, first, std::min(cached_rows, n - first));
  };
  parallel_for(blocks.size(), run, {}, [&](std::size_t index) {
    const auto [row, column] = blocks[index];
    chosen_kernels().add_short_dots(block_at(row), block_at(column), &gram[row * n + column], n);
  });
}

// Leaves the sums at zero.
std::vector<float> take_symmetric(std::vector<double>& upper, std::size_t n,
                                  const RunOptions& run) {
  constexpr std::size_t strip = 16;
  std::vector<float> gram(n * n);
  parallel_for((n + strip - 1) / strip, run, {}, [&](std::size_t index) {
    const std::size_t first = index * strip;
    const std::size_t end = std::min(first + strip, n);
    for (std::size_t j = first; j < n; ++j) {
      for (std::size_t i = first; i < std::min(end, j + 1); ++i)
        gram[i * n + j] = gram[j * n + i] = static_cast<float>(upper[i * n + j]);
    }
    std::fill(&upper[first * n + first], upper.data() + end * n, 0.0);
  });
  return gram;
}

}  // namespace

std::vector<Gram> gram_matrices(const HalfRows& rows, const RunOptions& run) {
  const std::size_t n = rows.rows();
  const auto& halves = rows.basis().halves();
  const auto& panels = rows.panels();
  std::vector<Gram> grams(halves.back().part + 1, Gram{.rows = n});
  std::vector<double> sums(n * n);
  for (std::size_t half = 0, panel = 0; half < halves.size(); ++half) {
    for (; panel < panels.size() && panels[panel].half == half; ++panel) {
      add_panel_products(rows, panel, sums, run);
      run.progress("comparing clips", panel + 1, panels.size());
    }
    Gram& gram = grams[halves[half].part];
    (halves[half].odd ? gram.odd : gram.even) = take_symmetric(sums, n, run);
    gram.origin_square += halves[half].origin_square;
  }
  return grams;
}

}  // namespace skelkern
