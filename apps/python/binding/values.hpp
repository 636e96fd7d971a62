#pragma once

#include <cstring>
#include <vector>

#include "output/text.hpp"
#include "python/binding/binding.hpp"

// Arrays cross by the buffer protocol alone, so one build serves every version of NumPy.
namespace skelkern::python {

/// A vector that Python owns, and that NumPy can view.
template <class T>
struct Values {
  std::vector<T> items;
};

template <class T>
py::object buffer_of(std::vector<T> items) {
  return py::cast(Values<T>{std::move(items)});
}

/// A copy, so that the work can neither outlive the array nor see it change. None is empty.
template <class T>
std::vector<T> vector_of(py::handle array) {
  if (array.is_none()) return {};
  const py::buffer_info info = array.cast<py::buffer>().request();
  if (info.itemsize != sizeof(T) || PyBuffer_IsContiguous(info.view(), 'C') == 0)
    cli::fail("expected a contiguous array of {}-byte values", sizeof(T));
  std::vector<T> items(info.size);
  if (!items.empty()) std::memcpy(items.data(), info.ptr, items.size() * sizeof(T));
  return items;
}

inline std::vector<std::size_t> shape_of(py::handle array) {
  return array.attr("shape").cast<std::vector<std::size_t>>();
}

}  // namespace skelkern::python
