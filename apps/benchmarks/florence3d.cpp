#include "benchmarks/driver.hpp"

int main(int argc, char** argv) {
  const skelkern::cli::Benchmark benchmark{
      .name = "florence3d",
      .title = "Florence3D",
      .protocol = "ten-splits",
      .entries = {{"textbook-sck"},
                  {"textbook-dck"},
                  {"sck", "92.98", 26'565},
                  {"dck", "93.03", 9'450},
                  {"sck+dck", "95.47", 43'485},
                  {"sck-plus", "about 97"},
                  {"default"},
                  {.preset = "default", .protocol = "loso"}},
      .remark = "Our presets were developed on this set, so our figures are a little optimistic."};
  return skelkern::cli::run_benchmark(benchmark, argc, argv);
}
