#pragma once

#include "tensor/simd/target.hpp"

namespace skelkern::SKELKERN_ISA {

using Floats = float __attribute__((vector_size(SKELKERN_VECTOR_BYTES)));
using Ints = std::int32_t __attribute__((vector_size(SKELKERN_VECTOR_BYTES)));
/// Half of the lanes: work in double precision is done once for each half.
using Doubles = double __attribute__((vector_size(SKELKERN_VECTOR_BYTES)));
using HalfFloats = float __attribute__((vector_size(SKELKERN_VECTOR_BYTES / 2)));

inline constexpr int lanes = sizeof(Floats) / sizeof(float);
inline constexpr int half_lanes = lanes / 2;

/// How many vectors of this precision hold all the lanes.
template <class Real>
inline constexpr int parts_of = std::is_same_v<Real, Doubles> ? 2 : 1;

inline Floats all(double value) { return static_cast<float>(value) - Floats{}; }

template <class V>
V larger(V a, V b) {
  return a > b ? a : b;
}
template <class V>
V smaller(V a, V b) {
  return a < b ? a : b;
}
template <class V>
V magnitude(V a) {
  return larger(a, -a);
}
/// Loads once. GCC would read the memory again for each use.
template <class V>
V in_register(V value) {
#if defined(__x86_64__) && !defined(__clang__)
  asm("" : "+v"(value));
#endif
  return value;
}
/// False in the lanes that hold NaN.
inline Ints is_number(Floats x) { return x >= all(-INFINITY); }

inline Doubles widen(const Floats& x, int half) {
  HalfFloats part;
  std::memcpy(&part, reinterpret_cast<const char*>(&x) + half * sizeof part, sizeof part);
#if SKELKERN_VECTOR_BYTES == 64
  return _mm512_maskz_cvtps_pd(0xff, part);  // GCC 12 would convert in two steps
#elif SKELKERN_VECTOR_BYTES == 32
  return _mm256_cvtps_pd(part);
#else
  return __builtin_convertvector(part, Doubles);
#endif
}

inline void narrow(Doubles x, int half, Floats& into) {
  const HalfFloats part = __builtin_convertvector(x, HalfFloats);
  std::memcpy(reinterpret_cast<char*>(&into) + half * sizeof part, &part, sizeof part);
}

inline void narrow(Floats x, int /*part*/, Floats& into) { into = x; }

/// Uninitialised vectors on the heap.
template <class V>
class Buffer {
 public:
  explicit Buffer(std::size_t size)
      : size_(size), values_(static_cast<V*>(::operator new(size * sizeof(V), alignment))) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { ::operator delete(values_, alignment); }

  V& operator[](std::size_t index) const { return values_[index]; }
  V* data() const { return values_; }
  void clear() const { std::memset(values_, 0, size_ * sizeof(V)); }

 private:
  static constexpr std::align_val_t alignment{sizeof(V)};
  std::size_t size_;
  V* values_;
};

/// A view of one matrix in each lane.
template <class V>
struct Matrix {
  V* values;
  std::ptrdiff_t row_step;
  std::ptrdiff_t column_step = 1;

  V& operator()(int row, int column) const { return values[row * row_step + column * column_step]; }
  Matrix from(int row, int column) const { return {&(*this)(row, column), row_step, column_step}; }
  Matrix transposed() const { return {values, column_step, row_step}; }
};

/// Treats subnormal numbers as zero while alive. The tails of narrow pivots would otherwise cost
/// a hundred cycles an operation.
class FlushSubnormals {
#if defined(__x86_64__)
 public:
  FlushSubnormals() { _mm_setcsr(before_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
  FlushSubnormals(const FlushSubnormals&) = delete;
  FlushSubnormals& operator=(const FlushSubnormals&) = delete;
  ~FlushSubnormals() { _mm_setcsr(before_); }

 private:
  unsigned before_ = _mm_getcsr();
#endif
};

}  // namespace skelkern::SKELKERN_ISA
