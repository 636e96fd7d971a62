#pragma once

#include "python/binding/binding.hpp"
#include "skelkern/dataset.hpp"

namespace skelkern::python {

/// A checked layout.
struct Joints {
  LayoutPtr layout;
};

/// The fields of skelkern.Layout.
py::dict fields_of(const Layout& layout);
/// From _options.reading_options.
ReadOptions read_options_of(const py::dict& options);
/// From _arrays.fields_of, for a skelkern.Clip.
Clip clip_of(const py::dict& fields);
/// Names may hold any bytes that a file system does.
py::str text_of(const std::string& bytes);

}  // namespace skelkern::python
