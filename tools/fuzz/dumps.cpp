// Any JSON of poses, points in cells, and YOLO's text files.

#include "support/reading_case.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skelkern::fuzz;
  read_case(parse_case(as_text(data, size)), "json csv txt");
  return 0;
}
