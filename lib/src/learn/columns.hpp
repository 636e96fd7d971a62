#pragma once

#include <string>
#include <vector>

#include "base/mirror_map.hpp"

namespace skelkern {

/// A packed symmetric tensor among the columns.
struct SymmetricColumns {
  std::size_t first = 0;
  int order = 0;
  int side = 0;
};

/// One descriptor's columns: a kernel of its own, to be fused with the others.
struct Part {
  std::string name{};
  std::size_t first = 0;
  std::size_t size = 0;
  double weight = 1;                        ///< Before tuning.
  std::vector<SymmetricColumns> tensors{};  ///< Empty unless the part consists of such.
  /// For an optional part, which starts with no weight: the weight that tuning tries it at.
  double offer = 0;
};

/// What learning may know of the features' columns.
struct Columns {
  std::vector<Part> parts{};
  MirrorMap mirror{};  ///< Over all columns; empty if mirror images are not used.

  std::size_t size() const { return parts.empty() ? 0 : parts.back().first + parts.back().size; }
};

}  // namespace skelkern
