#pragma once

#include <span>

#include "reading/format.hpp"

namespace skelkern {

/// Every format, in order of precedence.
std::span<const Format> all_formats();

Format florence3d_format();
Format utkinect_format();
Format msr_action3d_format();
Format msr_screen_format();
Format ntu_skeleton_format();
Format ntu_arrays_format();
Format npy_format();
Format npz_format();
Format openpose_format();
Format openpose_hands_format();
Format alphapose_format();
Format mmpose_format();
Format jsonl_format();
Format json_format();
Format pose_format();
Format yolo_format();
Format bvh_format();
Format trc_format();
Format c3d_format();
Format ts_format();
Format utd_mhad_format();
Format hdf5_format();
Format table_format();

}  // namespace skelkern
