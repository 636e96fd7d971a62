#include "tensor/unpacker.hpp"

#include <algorithm>

#include "tensor/packing.hpp"

namespace skelkern {

Unpacker::Unpacker(int order, int side) : inverse_weights_(packing_weights(order, side)) {
  for (float& weight : inverse_weights_) weight = 1 / weight;
  for (int i = 0; i < side; ++i) {
    for (int j = 0; j < side; ++j) {
      if (order == 2) places_.push_back(packed_index(side, i, j));
      for (int k = 0; order == 3 && k < side; ++k) places_.push_back(packed_index(side, i, j, k));
    }
  }
}

void Unpacker::unpack(const float* packed, float* full) const {
  for (const auto place : places_) *full++ = packed[place] * inverse_weights_[place];
}

void Unpacker::pack(const float* full, float* packed) const {
  std::fill_n(packed, inverse_weights_.size(), 0.0F);
  for (const auto place : places_) packed[place] += *full++ * inverse_weights_[place];
}

}  // namespace skelkern
