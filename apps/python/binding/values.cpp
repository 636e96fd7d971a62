#include "python/binding/values.hpp"

#include <cstdint>

namespace skelkern::python {
namespace {

template <class T>
void bind_values_of(py::module_& module, const char* name) {
  py::class_<Values<T>>(module, name, py::buffer_protocol()).def_buffer([](Values<T>& values) {
    values.items.reserve(1);  // a buffer needs an address
    return py::buffer_info(values.items.data(), std::ssize(values.items));
  });
}

}  // namespace

void bind_values(py::module_& module) {
  bind_values_of<float>(module, "Floats");
  bind_values_of<double>(module, "Doubles");
  bind_values_of<std::int64_t>(module, "Integers");
}

}  // namespace skelkern::python
