#include "benchmarks/driver.hpp"

int main(int argc, char** argv) {
  const skelkern::cli::Benchmark benchmark{
      .name = "ntu",
      .title = "NTU RGB+D",
      .protocol = "xsub",
      .entries = {{.preset = "sck", .published = "62", .changes = {"descriptor.order=2"}},
                  {.preset = "sck", .published = "69"},
                  {.preset = "sck-plus",
                   .published = "about 64",
                   .changes = {"descriptor.order=2"}},
                  {.preset = "sck-plus", .published = "73 or more"}},
      .remark = "Rows that do not name an order are of order 3."};
  return skelkern::cli::run_benchmark(benchmark, argc, argv);
}
