#include "tensor/simd/target.hpp"

#if defined(__x86_64__)
#define SKELKERN_ISA avx2
#define SKELKERN_VECTOR_BYTES 32

SKELKERN_BEGIN_TARGET("avx2,fma")
#include "tensor/simd/diagonalise.hpp"
#include "tensor/simd/displacement.hpp"
#include "tensor/simd/profiles.hpp"
#include "tensor/simd/short_dots.hpp"
#include "tensor/simd/symmetric.hpp"
SKELKERN_END_TARGET

const skelkern::Kernels skelkern::avx2_kernels{"avx2",
                                               avx2::pool_symmetric,
                                               avx2::pool_displacements,
                                               avx2::pool_profiles,
                                               avx2::diagonalise,
                                               avx2::add_short_dots};
#endif
