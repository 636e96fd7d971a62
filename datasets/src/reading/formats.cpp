#include "benchmarks/benchmark_formats.hpp"
#include "reading/format.hpp"

namespace skelkern {

std::span<const Format> all_formats() {
  static const auto all = [] {
    std::vector<Format> formats;
    for (const auto table : {benchmark_formats()}) {
      formats.insert(formats.end(), table.begin(), table.end());
    }
    return formats;
  }();
  return all;
}

}  // namespace skelkern
