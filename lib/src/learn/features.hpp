#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "skelkern/run_options.hpp"

namespace skelkern {

/// Descriptors, a row for each clip: in memory, on disk, or made when they are asked for.
class Features {
 public:
  /// Takes `rows[place]`. Called from several threads at once.
  using Visitor = std::function<void(std::size_t place, std::span<const float> row)>;

  virtual ~Features() = default;
  virtual std::size_t rows() const = 0;
  virtual std::size_t columns() const = 0;
  /// One row, either in place or read into `scratch`. May be called from several threads.
  virtual std::span<const float> row(std::size_t index, std::vector<float>& scratch) const = 0;
  /// The quick way through many rows, in flat memory.
  virtual void visit(std::span<const std::size_t> rows, const RunOptions& run,
                     const Visitor& visitor) const = 0;
};

}  // namespace skelkern
