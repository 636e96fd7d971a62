#pragma once

#include <array>
#include <span>

#include "reading/format.hpp"

namespace skelkern {

Format npy_format();
Format openpose_format();
Format openpose_hands_format();
Format alphapose_format();
Format mmpose_format();
Format bvh_format();
Format trc_format();
Format ts_format();
Format utd_mhad_format();

/// What pose estimators, motion capture systems and array libraries write.
inline std::span<const Format> capture_formats() {
  static const std::array table{npy_format(),       openpose_format(), openpose_hands_format(),
                                alphapose_format(), mmpose_format(),   bvh_format(),
                                trc_format(),       ts_format(),       utd_mhad_format()};
  return table;
}

}  // namespace skelkern
