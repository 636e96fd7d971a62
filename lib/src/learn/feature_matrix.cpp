#include "learn/feature_matrix.hpp"

#include <sys/mman.h>

#include <algorithm>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"

namespace skelkern {

FeatureMatrix::FeatureMatrix(std::size_t rows, std::size_t columns)
    : rows_(rows), columns_(columns) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::size_t bytes = (rows * columns * sizeof(float) / huge_page + 1) * huge_page;
  values_.reset(static_cast<float*>(std::aligned_alloc(huge_page, bytes)));
  if (!values_) fail("out of memory for {} × {} features ({} MB)", rows, columns, bytes >> 20);
#if defined(MADV_HUGEPAGE)
  madvise(values_.get(), bytes, MADV_HUGEPAGE);  // small pages fault for as long as extraction runs
#endif
}

void FeatureMatrix::visit(std::span<const std::size_t> rows, const RunOptions& run,
                          const Visitor& visitor) const {
  parallel_for(rows.size(), run, {}, [&](std::size_t place) {
    visitor(place, {at(rows[place]), columns_});
  });
}

std::shared_ptr<const FeatureMatrix> copy_rows(const Features& features,
                                               std::span<const std::size_t> rows,
                                               const RunOptions& run) {
  require_memory(rows.size() * features.columns() * sizeof(float),
                 fmt::format("holding {} clips of {} dimensions", rows.size(), features.columns()),
                 run);
  auto matrix = std::make_shared<FeatureMatrix>(rows.size(), features.columns());
  features.visit(rows, run, [&](std::size_t place, std::span<const float> row) {
    std::copy(row.begin(), row.end(), matrix->at(place));
  });
  return matrix;
}

std::shared_ptr<const FeatureMatrix> in_memory(const std::shared_ptr<const Features>& features,
                                               const RunOptions& run) {
  if (auto matrix = std::dynamic_pointer_cast<const FeatureMatrix>(features)) return matrix;
  return copy_rows(*features, first_places(features->rows()), run);
}

}  // namespace skelkern
