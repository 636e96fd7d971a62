#include "tensor/packing.hpp"

#include <array>
#include <cmath>

#include "tensor/checks.hpp"

namespace skelkern {
namespace {

// Calls visit(i, j, k) in packed order. Indices beyond the order repeat the last one.
template <class Visit>
void for_each_entry(int order, int d, const Visit& visit) {
  for (int i = 0; i < d; ++i) {
    for (int j = i; j < (order >= 2 ? d : i + 1); ++j) {
      for (int k = j; k < (order >= 3 ? d : j + 1); ++k) visit(i, j, k);
    }
  }
}

Unpacker checked_unpacker(int order, int side) {
  if (order != 2 && order != 3) fail<UsageError>("order is {}; expected 2 or 3", order);
  check_side(order, side);
  return {order, side};
}

}  // namespace

std::vector<float> packing_weights(int order, int d) {
  const std::array<float, 3> by_distinct_indices{1, std::sqrt(order == 2 ? 2.0F : 3.0F),
                                                 std::sqrt(6.0F)};
  std::vector<float> weights;
  weights.reserve(packed_size(order, d));
  for_each_entry(order, d, [&](int i, int j, int k) {
    weights.push_back(by_distinct_indices[(i != j ? 1 : 0) + (j != k ? 1 : 0)]);
  });
  return weights;
}

MirrorMap packed_mirror(int order, const MirrorMap& code) {
  const int d = static_cast<int>(code.twin.size());
  const std::vector<int> twin(code.twin.begin(), code.twin.end());
  const auto& sign = code.sign;
  MirrorMap packed;
  for_each_entry(order, d, [&](int i, int j, int k) {
    if (order == 1) packed.add(twin[i], sign[i]);
    if (order == 2) packed.add(packed_index(d, twin[i], twin[j]), sign[i] * sign[j]);
    if (order == 3)
      packed.add(packed_index(d, twin[i], twin[j], twin[k]), sign[i] * sign[j] * sign[k]);
  });
  return packed;
}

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

int packed_side(int order, std::size_t size) {
  int side = 1;
  for (check_side(order, side); packed_size(order, side) < size;) check_side(order, ++side);
  if (packed_size(order, side) != size)
    fail("{} values are not a packed tensor of order {}", size, order);
  return side;
}

std::vector<float> packed_tensors(std::span<const float> full, int order, int side) {
  const Unpacker unpacker = checked_unpacker(order, side);
  const std::size_t size = packed_size(order, side);
  std::vector<float> packed(size * whole_count(full.size(), unpacker.full_size(), "the tensors"));
  for (std::size_t i = 0; i < packed.size() / size; ++i)
    unpacker.pack(&full[i * unpacker.full_size()], &packed[i * size]);
  return packed;
}

std::vector<float> unpacked_tensors(std::span<const float> packed, int order, int side) {
  const Unpacker unpacker = checked_unpacker(order, side);
  const std::size_t size = packed_size(order, side);
  std::vector<float> full(unpacker.full_size() * whole_count(packed.size(), size, "the tensors"));
  for (std::size_t i = 0; i < packed.size() / size; ++i)
    unpacker.unpack(&packed[i * size], &full[i * unpacker.full_size()]);
  return full;
}

}  // namespace skelkern
