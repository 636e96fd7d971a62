// Where the time goes on one thread: each stage of an evaluation, extraction beside sgemm, the
// latency of one clip, and how cost grows with a clip's length. speed.py runs it.

#include <cblas.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>

#include "base/parallel.hpp"
#include "base/places.hpp"
#include "learn/kernels/gram.hpp"
#include "recogniser/clip_features.hpp"
#include "recogniser/extractor.hpp"
#include "skeleton/preparation/temporal_steps.hpp"
#include "skelkern/skelkern.hpp"
#include "tensor/packing.hpp"
#include "tensor/simd/kernels.hpp"

namespace skelkern {
namespace {

const RunOptions one_thread{.threads = 1};

template <class Work>
double seconds_of(const Work& work, int repeats = 3) {
  std::vector<double> times;
  for (int run = 0; run < repeats; ++run) {
    const auto began = std::chrono::steady_clock::now();
    work();
    times.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

double describe_all(const Extractor& extractor, const Dataset& data) {
  const auto all = first_places(data.size());
  const auto drop = [](std::size_t /*place*/, std::span<const float> /*row*/) {};
  return seconds_of([&] { extractor.describe(data, all, one_thread, drop); }, 1);
}

void print_stages(const std::string& path, const Dataset& data) {
  const auto splits = make_protocol(data.infos(), {"ten-splits", data.benchmark()}).splits;
  const double reading = seconds_of([&] { open_dataset(path, {}, one_thread); });
  fmt::print(
      "\n| Preset | Dimensions | Read | Describe and keep | Gram matrices | Tune, fit and test "
      "|\n|---|--:|--:|--:|--:|--:|\n");
  for (const char* name : {"textbook-sck", "textbook-dck", "sck", "default"}) {
    const Extractor extractor(preset(name), data.layout(), 1);
    const auto all = first_places(data.size());
    const auto features = features_on_demand(data, extractor, all, one_thread);
    std::optional<HalfRows> rows;
    const auto describe = [&] { rows.emplace(*features, all, extractor.columns(), one_thread); };
    // The last column is a difference, so the stages take turns and each keeps its best time.
    double describing = INFINITY;
    double grams = INFINITY;
    double whole = INFINITY;
    const auto compare = [&] { gram_matrices(*rows, one_thread); };
    const auto run_whole = [&] { evaluate(data, preset(name), splits, one_thread); };
    for (int turn = 0; turn < 4; ++turn) {
      describing = std::min(describing, seconds_of(describe, 1));
      grams = std::min(grams, seconds_of(compare, 1));
      whole = std::min(whole, seconds_of(run_whole, 1));
    }
    fmt::print("| `{}` | {} | {:.2f} s | {:.2f} s | {:.2f} s | {:.2f} s |\n", name,
               extractor.size(), reading, describing, grams, whole - describing - grams);
  }
}

// The multiply-adds that one joint's SCK cannot do without, a double one counting twice.
double sck_multiply_adds(double frames) {
  constexpr double d = 21;
  const double cube = packed_size(3, 21);
  const double unfolding_gram = frames * frames * d + frames * d * d;
  const double eigenproblem = (2 * 2.0 / 3 + 3) * d * d * d;  // the bands, then the basis
  const double core = frames * (d * d + cube);
  const double way_back = d * d * (packed_size(2, 21) + (d + 1) * (d + 1) / 4) + d * cube;
  return 2 * unfolding_gram + eigenproblem + core + way_back;
}

void print_share_of_sgemm(const Dataset& data) {
  constexpr int n = 1536;
  std::vector<float> a(std::size_t{n} * n, 0.5F);
  std::vector<float> c(a.size());
  const auto multiply = [&] {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a.data(), n, a.data(), n, 0,
                c.data(), n);
  };
  double operations = 0;
  for (const auto& info : data.infos())
    operations += 2 * data.layout()->size() * sck_multiply_adds(info.frames);
  const Extractor extractor(preset("textbook-sck"), data.layout(), 1);
  double sgemm = 0;
  double rate = 0;
  for (int turn = 0; turn < 7; ++turn) {  // each keeps its best
    sgemm = std::max(sgemm, 2.0 * n * n * n / seconds_of(multiply, 1));
    rate = std::max(rate, operations / describe_all(extractor, data));
  }
  fmt::print(
      "\n`textbook-sck` is described at {:.0f} GFLOP/s with {}: {:.0f}% of `sgemm`'s {:.0f}.\n",
      rate / 1e9, chosen_kernels().name, 100 * rate / sgemm, sgemm / 1e9);
}

void print_latency(const Dataset& data, double baseline) {
  const Model model = train(data, preset("default"));
  std::vector<double> times;
  for (std::size_t i = 0; i < 2 * data.size(); ++i) {
    times.push_back(
        seconds_of([&model, clip = data.clip(i % data.size())] { model.predict(clip); }, 1));
  }
  std::sort(times.begin(), times.end());
  const double median = times[times.size() / 2];
  const double worst = times[times.size() * 99 / 100];
  fmt::print(
      "\nOne clip through `Model::predict` with `default`: median {:.1f} ms, 99th percentile "
      "{:.1f} ms; "
      "that is {:.2f} and {:.2f} of the {:.1f} ms that NumPy needs for one SCK.\n",
      1e3 * median, 1e3 * worst, median / baseline, worst / baseline, 1e3 * baseline);
}

void print_growth(const Dataset& data) {
  fmt::print("\n| Time for ten times the frames | 40 to 400 | 400 to 4000 |\n|---|--:|--:|\n");
  for (const auto& name : preset_names()) {
    if (name == "hok") continue;  // it needs class scores
    const Extractor extractor(preset(name), data.layout(), 1);
    std::vector<float> row(extractor.size());
    const auto cost = [&](int frames) {
      const Clip clip = resampled(data.clip(0), frames);
      return seconds_of([&] { extractor.describe({&clip, 1}, row); }, frames > 1000 ? 3 : 15);
    };
    const double middle = cost(400);
    fmt::print("| `{}` | {:.1f}× | {:.1f}× |\n", name, middle / cost(40), cost(4000) / middle);
  }
}

}  // namespace
}  // namespace skelkern

int main(int argc, char** argv) try {
  if (argc != 3)
    throw skelkern::UsageError("usage: benchmark_stages DATA SECONDS_FOR_ONE_NUMPY_SCK");
  const skelkern::SerialBlas serial_blas;
  const auto data = skelkern::open_dataset(argv[1]);
  skelkern::print_stages(argv[1], data);
  skelkern::print_share_of_sgemm(data);
  skelkern::print_latency(data, std::stod(argv[2]));
  skelkern::print_growth(data);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
