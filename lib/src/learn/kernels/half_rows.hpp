#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learn/features.hpp"
#include "learn/huge_array.hpp"
#include "learn/kernels/halves.hpp"
#include "tensor/simd/kernels.hpp"

namespace skelkern {

/// Features in their HalfBasis, at 16 bits a value. Each panel of a row is scaled so that no dot
/// product can overflow. The rounding is noise of 0.03% of the panel's root mean square, which
/// averages out of a dot product. A row's code depends on that row alone.
class HalfRows {
 public:
  /// Some coordinates of one half.
  struct Panel {
    std::size_t half = 0;
    std::size_t first = 0;
    std::size_t width = 0;
    std::size_t offset = 0;  ///< Of its values.
  };

  /// The chosen rows, in that order, about the `origin` if there is one. Throws Error, with the
  /// figure, if there is no room for them.
  HalfRows(const Features& features, std::span<const std::size_t> rows, const Columns& columns,
           const RunOptions& run, std::span<const float> origin = {});

  std::size_t rows() const { return chosen_.size(); }
  const std::vector<std::size_t>& chosen() const { return chosen_; }
  const HalfBasis& basis() const { return basis_; }
  const std::vector<Panel>& panels() const { return panels_; }

  ShortRows block(std::size_t panel, std::size_t first_row, std::size_t count) const;
  void get(std::size_t panel, std::size_t row, float* values) const;

 private:
  void put(std::size_t row, std::span<const float> features);

  std::vector<std::size_t> chosen_;
  HalfBasis basis_;
  std::vector<Panel> panels_;
  HugeArray<std::int16_t> values_;  // panel by panel, and in each row by row
  std::vector<float> units_;        // panels × rows
};

}  // namespace skelkern
