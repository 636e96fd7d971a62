#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace skelkern {

struct FreeArray {
  void operator()(void* values) const { std::free(values); }
};

template <class T>
using HugeArray = std::unique_ptr<T[], FreeArray>;

/// On huge pages, since small ones fault for as long as it takes to fill them. Throws Error, with
/// the figure, if there is no room.
void* allocate_huge(std::size_t bytes);

/// The values start out unset.
template <class T>
HugeArray<T> huge_array(std::size_t size) {
  return HugeArray<T>(static_cast<T*>(allocate_huge(size * sizeof(T))));
}

}  // namespace skelkern
