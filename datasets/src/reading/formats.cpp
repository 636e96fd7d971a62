#include "benchmarks/benchmark_formats.hpp"
#include "captures/capture_formats.hpp"
#include "clip_forms/hdf5_clips.hpp"
#include "ntu/ntu_formats.hpp"
#include "reading/format.hpp"
#include "tables/table.hpp"

namespace skelkern {

std::span<const Format> all_formats() {
  static const auto all = [] {
    std::vector<Format> formats;
    for (const auto table : {benchmark_formats(), ntu_formats(), capture_formats()}) {
      formats.insert(formats.end(), table.begin(), table.end());
    }
    formats.push_back(hdf5_format());
    formats.push_back(table_format());  // last, as it takes nearly any text for its own
    return formats;
  }();
  return all;
}

}  // namespace skelkern
