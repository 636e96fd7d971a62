#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace skelkern {

/// Descriptors, a row for each clip, in memory or on disk.
class Features {
 public:
  virtual ~Features() = default;
  virtual std::size_t rows() const = 0;
  virtual std::size_t columns() const = 0;
  /// One row, either in place or read into `scratch`. May be called from several threads.
  virtual std::span<const float> row(std::size_t index, std::vector<float>& scratch) const = 0;
};

}  // namespace skelkern
