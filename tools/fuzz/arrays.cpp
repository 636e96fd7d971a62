// .npy by clip and by frame, NTU's .npz, and MAT files.

#include "support/reading_case.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skelkern::fuzz;
  read_case(parse_case(as_text(data, size)), "npy npz mat");
  return 0;
}
