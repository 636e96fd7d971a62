#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

// The module skelkern._core. The package's Python files are its only callers.
namespace skelkern::python {

namespace py = pybind11;

// Each is defined in the file of its name.
void bind_errors(py::module_& module);
void bind_values(py::module_& module);
void bind_data(py::module_& module);
void bind_models(py::module_& module);
void bind_recordings(py::module_& module);
void bind_evaluation(py::module_& module);
void bind_tensors(py::module_& module);

}  // namespace skelkern::python
