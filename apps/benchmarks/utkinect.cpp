#include "benchmarks/driver.hpp"

int main(int argc, char** argv) {
  const skelkern::cli::Benchmark benchmark{
      .name = "utkinect",
      .title = "UTKinect",
      .protocol = "ten-splits",
      .entries = {{"textbook-sck"},
                  {"textbook-dck"},
                  {"sck", "96.08", 40'480},
                  {"dck", "97.69", 16'920},
                  {"sck+dck", "98.39", 57'400},
                  {"sck-plus", "99 or more"},
                  {"default"}},
      .remark =
          "Our presets were developed on this set, so our figures are a little optimistic.\n"
          "--labels actionLabel_modified.txt takes the list corrected by Vemulapalli et al."};
  return skelkern::cli::run_benchmark(benchmark, argc, argv);
}
