#include "learn/feature_matrix.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"

namespace skelkern {

FeatureMatrix::FeatureMatrix(std::size_t rows, std::size_t columns)
    : rows_(rows), columns_(columns), values_(huge_array<float>(rows * columns)) {}

void FeatureMatrix::visit(std::span<const std::size_t> rows, const RunOptions& run,
                          const Visitor& visitor) const {
  parallel_for(rows.size(), run, {}, [&](std::size_t place) {
    visitor(place, {at(rows[place]), columns_});
  });
}

std::shared_ptr<const FeatureMatrix> in_memory(const std::shared_ptr<const Features>& features,
                                               const RunOptions& run) {
  if (auto matrix = std::dynamic_pointer_cast<const FeatureMatrix>(features)) return matrix;
  const std::size_t rows = features->rows();
  require_memory(rows * features->columns() * sizeof(float),
                 fmt::format("holding {} clips of {} dimensions", rows, features->columns()), run);
  auto matrix = std::make_shared<FeatureMatrix>(rows, features->columns());
  features->visit(first_places(rows), run, [&](std::size_t place, std::span<const float> row) {
    std::copy(row.begin(), row.end(), matrix->at(place));
  });
  return matrix;
}

}  // namespace skelkern
