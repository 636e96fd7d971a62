#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace skelkern::cli {

/// A row of a benchmark's table.
struct Entry {
  std::string preset{};
  std::string published{};             ///< Accuracy in percent, as the authors state it.
  std::size_t published_size = 0;      ///< 0 where they give none.
  std::string protocol{};              ///< Empty for the benchmark's own.
  std::vector<std::string> changes{};  ///< To the preset, as --set takes them.
};

struct Benchmark {
  std::string name{};  ///< As Dataset::benchmark() gives it. The program is `skelkern-NAME`.
  std::string title{};
  std::string protocol{};
  std::vector<Entry> entries{};
  std::string remark{};  ///< Printed below the table.
};

/// The whole of a benchmark program's `main`.
int run_benchmark(const Benchmark& benchmark, int argc, char** argv);

}  // namespace skelkern::cli
