#include "learn/kernels/gram.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace skelkern {
namespace {

// So many rows of a panel stay in the second-level cache.
constexpr std::size_t block_rows = 90;

// To the blocks on and above the diagonal.
void add_panel_products(const HalfRows& rows, std::size_t panel, std::vector<float>& gram,
                        const RunOptions& run) {
  const std::size_t n = rows.rows();
  std::vector<std::pair<std::size_t, std::size_t>> blocks;
  for (std::size_t column = 0; column < n; column += block_rows) {
    for (std::size_t row = 0; row <= column; row += block_rows) blocks.emplace_back(row, column);
  }
  const auto block_at = [&](std::size_t first) {
    return rows.block(panel, first, std::min(block_rows, n - first));
  };
  parallel_for(blocks.size(), run, {}, [&](std::size_t index) {
    const auto [row, column] = blocks[index];
    chosen_kernels().add_short_dots(block_at(row), block_at(column), &gram[row * n + column], n);
  });
}

void mirror_upper_triangle(std::vector<float>& gram, std::size_t n) {
  constexpr std::size_t strip = 16;
  for (std::size_t first = 0; first < n && !gram.empty(); first += strip) {
    for (std::size_t i = first + 1; i < n; ++i) {
      for (std::size_t j = first; j < std::min(first + strip, i); ++j)
        gram[i * n + j] = gram[j * n + i];
    }
  }
}

}  // namespace

std::vector<Gram> gram_matrices(const HalfRows& rows, const RunOptions& run) {
  const std::size_t n = rows.rows();
  const auto& halves = rows.basis().halves();
  std::vector<Gram> grams(halves.back().part + 1, Gram{.rows = n});
  const auto gram_of = [&](std::size_t half) -> std::vector<float>& {
    return halves[half].odd ? grams[halves[half].part].odd : grams[halves[half].part].even;
  };
  parallel_for(halves.size(), run, {}, [&](std::size_t half) { gram_of(half).resize(n * n); });
  for (std::size_t panel = 0; panel < rows.panels().size(); ++panel) {
    add_panel_products(rows, panel, gram_of(rows.panels()[panel].half), run);
    run.progress("comparing clips", panel + 1, rows.panels().size());
  }
  parallel_for(halves.size(), run, {},
               [&](std::size_t half) { mirror_upper_triangle(gram_of(half), n); });
  return grams;
}

}  // namespace skelkern
