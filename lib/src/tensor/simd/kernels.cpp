#include "tensor/simd/kernels.hpp"

#include <cstdlib>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace skelkern {

std::vector<Kernels> usable_kernels() {
  std::vector<Kernels> usable;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw")) {
    usable.push_back(avx512_kernels);
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    usable.push_back(avx2_kernels);
  }
#endif
  usable.push_back(portable_kernels);
  return usable;
}

const Kernels& chosen_kernels() {
  static const Kernels chosen = [] {
    const char* wanted = std::getenv("SKELKERN_SIMD");
    std::vector<std::string> names;
    for (const auto& kernels : usable_kernels()) {
      if (wanted == nullptr || *wanted == '\0' || kernels.name == wanted) return kernels;
      names.emplace_back(kernels.name);
    }
    fail<UsageError>("SKELKERN_SIMD={}: this processor can run {}", wanted, joined(names));
  }();
  return chosen;
}

}  // namespace skelkern
