// OpenPose, AlphaPose and MMPose JSON, BVH, TRC and .ts.

#include "support/reading_case.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skelkern::fuzz;
  read_case(parse_case(as_text(data, size)), "json bvh trc ts");
  return 0;
}
