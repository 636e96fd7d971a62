#pragma once

#include <array>
#include <span>

#include "reading/format.hpp"

namespace skelkern {

Format ntu_skeleton_format();
Format ntu_arrays_format();

inline std::span<const Format> ntu_formats() {
  static const std::array table{ntu_skeleton_format(), ntu_arrays_format()};
  return table;
}

}  // namespace skelkern
