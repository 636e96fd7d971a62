#pragma once

// Everything that the kernels use from outside is included here, before the instruction set is
// switched, so that no function shared with other files is compiled for the wider one.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <new>
#include <numeric>
#include <type_traits>
#include <utility>
#include <vector>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include "tensor/packing.hpp"
#include "tensor/simd/kernels.hpp"

#define SKELKERN_PRAGMA(words) _Pragma(#words)
#if defined(__clang__)
#define SKELKERN_BEGIN_TARGET(features) \
  SKELKERN_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define SKELKERN_END_TARGET SKELKERN_PRAGMA(clang attribute pop)
#else
#define SKELKERN_BEGIN_TARGET(features) \
  SKELKERN_PRAGMA(GCC push_options) SKELKERN_PRAGMA(GCC target(features))
#define SKELKERN_END_TARGET SKELKERN_PRAGMA(GCC pop_options)
#endif
