#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace skelkern {

/// Moves between full tensors of order 2 or 3 and their packed, weighted entries.
class Unpacker {
 public:
  Unpacker(int order, int side);

  std::size_t full_size() const { return places_.size(); }
  void unpack(const float* packed, float* full) const;
  /// Packs the symmetric part of `full`: its mean over every order of the indices.
  void pack(const float* full, float* packed) const;

 private:
  std::vector<std::uint32_t> places_;  // where each full entry is packed
  std::vector<float> inverse_weights_;
};

}  // namespace skelkern
