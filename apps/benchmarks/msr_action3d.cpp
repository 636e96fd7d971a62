#include "benchmarks/driver.hpp"

int main(int argc, char** argv) {
  const skelkern::cli::Benchmark benchmark{
      .name = "msr-action3d",
      .title = "MSR-Action3D",
      .protocol = "ten-splits",
      .entries = {{"textbook-sck"},
                  {"textbook-dck"},
                  {"sck"},
                  {"dck"},
                  {"sck+dck", "92.8", 57'400},
                  {"sck-plus", "about 97"},
                  {"default"},
                  {"sck+dck", "94.8", 57'400, "action-sets"},
                  {.preset = "default", .protocol = "action-sets"},
                  {.preset = "default", .protocol = "odd-even"}},
      .remark =
          "Our presets were developed on this set, so our figures are a little optimistic.\n"
          "Subjects 2, 3 and 5 train in all of the ten splits, so odd-even is given as well."};
  return skelkern::cli::run_benchmark(benchmark, argc, argv);
}
