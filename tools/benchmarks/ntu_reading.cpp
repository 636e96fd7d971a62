// Times the reading of NTU `.skeleton` files on one thread, beside a plain read of the same files.
// Usage: benchmark_ntu_reading [FOLDER]. Without a folder, it writes synthetic files.

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

#include "skelkern/dataset.hpp"
#include "skelkern/synth.hpp"

namespace {

namespace fs = std::filesystem;

std::int64_t read_plainly(const fs::path& folder) {
  std::vector<char> block(1U << 20);
  std::int64_t bytes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".skeleton") continue;
    std::ifstream file(entry.path(), std::ios::binary);
    while (file.read(block.data(), std::ssize(block)).gcount() > 0) bytes += file.gcount();
  }
  return bytes;
}

void compare_reads(const fs::path& folder) {
  const std::int64_t bytes = read_plainly(folder);  // which also fills the page cache
  const auto measure = [bytes](const char* name, auto read) {
    const auto loop = [=](benchmark::State& state) {
      while (state.KeepRunning()) benchmark::DoNotOptimize(read());
      state.counters["bytes"] = {static_cast<double>(bytes),
                                 benchmark::Counter::kIsIterationInvariantRate};
    };
    benchmark::RegisterBenchmark(name, loop)->Unit(benchmark::kMillisecond)->MinTime(1);
  };
  measure("plain read", [&] { return read_plainly(folder); });
  measure("open_dataset",
          [&] { return skelkern::open_dataset(folder, {}, {.threads = 1}).size(); });
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const fs::path scratch = fs::temp_directory_path() / ("skelkern-ntu-" + std::to_string(getpid()));
  int status = 0;
  try {
    if (argc < 2) skelkern::write_synthetic({.fraction = 0.01}, scratch);
    compare_reads(argc < 2 ? scratch : argv[1]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    status = 1;
  }
  fs::remove_all(scratch);
  return status;
}
