// Florence3D, UTKinect with its list of actions, MSR-Action3D and NTU's text, loose or in archives.

#include "support/reading_case.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skelkern::fuzz;
  read_case(parse_case(as_text(data, size)), "txt skeleton zip tar");
  return 0;
}
