#pragma once

#include <array>
#include <span>

#include "reading/format.hpp"

namespace skelkern {

Format florence3d_format();
Format utkinect_format();
Format msr_action3d_format();
Format msr_screen_format();

inline std::span<const Format> benchmark_formats() {
  static const std::array table{florence3d_format(), utkinect_format(), msr_action3d_format(),
                                msr_screen_format()};
  return table;
}

}  // namespace skelkern
