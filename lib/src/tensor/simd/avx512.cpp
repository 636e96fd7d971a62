#include "tensor/simd/target.hpp"

#if defined(__x86_64__)
#define SKELKERN_ISA avx512
#define SKELKERN_VECTOR_BYTES 64

SKELKERN_BEGIN_TARGET("avx2,fma,avx512f,avx512dq,avx512bw")
#include "tensor/simd/diagonalise.hpp"
#include "tensor/simd/displacement.hpp"
#include "tensor/simd/profiles.hpp"
#include "tensor/simd/short_dots.hpp"
#include "tensor/simd/symmetric.hpp"
SKELKERN_END_TARGET

const skelkern::Kernels skelkern::avx512_kernels{"avx512",
                                                 avx512::pool_symmetric,
                                                 avx512::pool_displacements,
                                                 avx512::pool_profiles,
                                                 avx512::diagonalise,
                                                 avx512::add_short_dots};
#endif
