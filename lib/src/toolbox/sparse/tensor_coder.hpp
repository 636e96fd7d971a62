#pragma once

#include "learn/learner.hpp"
#include "skelkern/sparse_coding.hpp"

namespace skelkern {

struct CoderSettings {
  double ratio = 7;  ///< A part gets at most 1/ratio as many codes as it has columns.
  DictionaryOptions dictionary{};
};

/// Replaces each part that consists of third-order tensors by their sparse codes, with one
/// dictionary to a part. Of all its tensors' codes it keeps those that vary most in training. Other
/// parts pass through.
class TensorCoder {
 public:
  /// Fits to `rows` alone. Throws UsageError if there is nothing to code.
  TensorCoder(const Features& features, std::span<const std::size_t> rows, ColumnsPtr columns,
              const CoderSettings& settings);
  /// The inverse of record().
  TensorCoder(const Record& record, ColumnsPtr columns);

  /// The codes as learning sees them. They have a mirror image if the features do.
  const ColumnsPtr& coded_columns() const { return coded_; }
  /// Any number of rows; a batch is quicker than one at a time.
  void encode(std::span<const float> rows, float* codes) const;
  Record record() const;

 private:
  struct PartCoder;
  /// `prepare` fits or loads the coder of each part that has one.
  void add_parts(const std::function<void(const Part&, PartCoder&)>& prepare);

  ColumnsPtr columns_;
  ColumnsPtr coded_;
  std::vector<std::shared_ptr<const PartCoder>> parts_;  // null for a part that passes through
};

}  // namespace skelkern
