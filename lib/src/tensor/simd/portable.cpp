#include "tensor/simd/target.hpp"

#define SKELKERN_ISA portable
#define SKELKERN_VECTOR_BYTES 16

#include "tensor/simd/diagonalise.hpp"
#include "tensor/simd/displacement.hpp"
#include "tensor/simd/profiles.hpp"
#include "tensor/simd/short_dots.hpp"
#include "tensor/simd/symmetric.hpp"

const skelkern::Kernels skelkern::portable_kernels{"portable",
                                                   portable::pool_symmetric,
                                                   portable::pool_displacements,
                                                   portable::pool_profiles,
                                                   portable::diagonalise,
                                                   portable::add_short_dots};
