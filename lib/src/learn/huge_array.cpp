#include "learn/huge_array.hpp"

#include <sys/mman.h>

#include "base/fail.hpp"

namespace skelkern {

void* allocate_huge(std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  bytes = (bytes / huge_page + 1) * huge_page;
  void* values = std::aligned_alloc(huge_page, bytes);
  if (values == nullptr) fail("out of memory for {} MB of features", bytes >> 20);
#if defined(MADV_HUGEPAGE)
  madvise(values, bytes, MADV_HUGEPAGE);
#endif
  return values;
}

}  // namespace skelkern
