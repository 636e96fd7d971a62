// C3D and .pose.

#include "support/reading_case.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skelkern::fuzz;
  read_case(parse_case(as_text(data, size)), "c3d pose");
  return 0;
}
