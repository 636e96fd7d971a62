#pragma once

#include <cstddef>
#include <string>

// Life under `ulimit -v` and `ulimit -d`. OpenBLAS maps a large buffer for each thread that calls
// it, and if that fails it tries again for ever.

namespace skelkern {

constexpr std::size_t blas_buffer_bytes = std::size_t{128} << 20;

/// SIZE_MAX if there is none.
std::size_t address_space_limit();
/// The most threads whose buffers and stacks fit beside a job's usual allowance.
int threads_within_address_space();

/// Maps the buffers of that many threads now, or throws Error. To be called before any BLAS.
void claim_blas_buffers();

/// Says that the limit is too low, and what would do for a job that may use `memory` bytes.
std::string address_space_shortfall(std::size_t memory);

}  // namespace skelkern
