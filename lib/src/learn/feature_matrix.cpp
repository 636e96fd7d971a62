#include "learn/feature_matrix.hpp"

#include <sys/mman.h>

#include <algorithm>

#include "base/fail.hpp"
#include "base/parallel.hpp"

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

std::shared_ptr<const FeatureMatrix> in_memory(const std::shared_ptr<const Features>& features,
                                               const RunOptions& run) {
  if (auto matrix = std::dynamic_pointer_cast<const FeatureMatrix>(features)) return matrix;
  auto matrix = std::make_shared<FeatureMatrix>(features->rows(), features->columns());
  parallel_for(matrix->rows(), run, "loading features", [&](std::size_t index) {
    std::vector<float> scratch;
    const auto row = features->row(index, scratch);
    std::copy(row.begin(), row.end(), matrix->at(index));
  });
  return matrix;
}

}  // namespace skelkern
