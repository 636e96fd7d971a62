#include "formats/formats.hpp"

#include <array>

namespace skelkern {

std::span<const Format> all_formats() {
  // Tables come last, as they take nearly any text for their own.
  static const std::array all{florence3d_format(),   utkinect_format(),
                              msr_action3d_format(), msr_screen_format(),
                              ntu_skeleton_format(), ntu_arrays_format(),
                              npy_format(),          npz_format(),
                              openpose_format(),     openpose_hands_format(),
                              alphapose_format(),    mmpose_format(),
                              jsonl_format(),        json_format(),
                              pose_format(),         yolo_format(),
                              bvh_format(),          trc_format(),
                              c3d_format(),          ts_format(),
                              utd_mhad_format(),     hdf5_format(),
                              table_format()};
  return all;
}

}  // namespace skelkern
