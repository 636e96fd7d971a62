#pragma once

#include <memory>

#include "learn/features.hpp"
#include "learn/huge_array.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

/// Features in memory, row-major. They start out unset.
class FeatureMatrix final : public Features {
 public:
  FeatureMatrix(std::size_t rows, std::size_t columns);

  std::size_t rows() const override { return rows_; }
  std::size_t columns() const override { return columns_; }
  std::span<const float> row(std::size_t index, std::vector<float>& /*scratch*/) const override {
    return {at(index), columns_};
  }
  void visit(std::span<const std::size_t> rows, const RunOptions& run,
             const Visitor& visitor) const override;
  const float* at(std::size_t row) const { return values_.get() + row * columns_; }
  float* at(std::size_t row) { return values_.get() + row * columns_; }

 private:
  std::size_t rows_;
  std::size_t columns_;
  HugeArray<float> values_;
};

/// The features themselves if they are in memory, and otherwise a copy that is. Throws Error, with
/// the figure, if the job has no room for them.
std::shared_ptr<const FeatureMatrix> in_memory(const std::shared_ptr<const Features>& features,
                                               const RunOptions& run);

}  // namespace skelkern
