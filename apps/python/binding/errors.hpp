#pragma once

#include <string>
#include <string_view>

namespace skelkern::python {

/// A message from the library, fit to print, with the settings that it names spelt as keywords.
std::string with_keywords(std::string_view message);

}  // namespace skelkern::python
