// Runs `extract` and `evaluate` on synthetic clips of NTU RGB+D's size, and gives their time and
// peak memory beside the time that ssyrk would need for a training Gram matrix. Usage:
// benchmark_scale [FRACTION [PRESET [60|120]]]. By default 1, sck and 60, which needs 17 GB in
// TMPDIR or /var/tmp.

#include <cblas.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "skelkern/resources.hpp"

namespace skelkern {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using Words = std::vector<std::string>;

constexpr double memory_limit = 16e9;
constexpr double gram_dimensions = 44275;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Operations a second on every core: the best of several tries, which sets the hardest bar.
double ssyrk_rate() {
  constexpr int side = 4096;
  const std::vector<float> rows(std::size_t{side} * side, 0.5F);
  std::vector<float> gram(rows.size());
  double best = 0;
  for (int attempt = 0; attempt < 4; ++attempt) {
    const auto start = Clock::now();
    cblas_ssyrk(CblasRowMajor, CblasUpper, CblasNoTrans, side, side, 1, rows.data(), side, 0,
                gram.data(), side);
    best = std::max(best, 1.0 * side * side * side / seconds_since(start));
  }
  return best;
}

struct Cost {
  double seconds = 0;
  std::size_t peak = 0;
};

/// Runs the skelkern that lies beside this program, with its files in a scratch folder.
class Runner {
 public:
  Runner() {
    const char* base = std::getenv("TMPDIR");
    std::string name = fmt::format("{}/skelkern-scale-XXXXXX", base != nullptr ? base : "/var/tmp");
    if (mkdtemp(name.data()) == nullptr) fail("cannot make {}", name);
    folder_ = name;
  }
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  std::string file(const char* name) const { return folder_ / name; }

  Cost operator()(Words words) const {
    words.insert(words.begin(), fs::read_symlink("/proc/self/exe").parent_path() / "skelkern");
    std::vector<char*> arguments(words.size() + 1);
    std::transform(words.begin(), words.end(), arguments.begin(),
                   [](auto& word) { return word.data(); });
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, file("output.txt").c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    const auto start = Clock::now();
    pid_t child = 0;
    const int error =
        posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    rusage usage{};
    if (error != 0 || wait4(child, &status, 0, &usage) < 0 || status != 0)
      fail("failed: {}", joined(words, " "));
    return {seconds_since(start), static_cast<std::size_t>(usage.ru_maxrss) * 1024};
  }

  /// What the last run printed, as far as its table of classes.
  void show_output() const {
    std::ifstream output(file("output.txt"));
    for (std::string line; std::getline(output, line) && line != "Classes";)
      fmt::print("  {}\n", line);
  }

 private:
  fs::path folder_;
};

void measure_extraction(const Runner& run, double fraction, const std::string& preset,
                        const std::string& classes) {
  std::vector<Cost> costs;
  for (const double share : {fraction / 10, fraction}) {
    run({"synth", "--ntu", classes, "--fraction", fmt::format("{}", share), "-o",
         run.file("clips.h5")});
    costs.push_back(
        run({"extract", run.file("clips.h5"), "--preset", preset, "-o", run.file("features.h5")}));
    fmt::print("extract, {:g} of the full size: {:.1f} s, peak {}\n", share, costs.back().seconds,
               byte_size(costs.back().peak));
    run.show_output();
    fs::remove(run.file("features.h5"));
  }
  fmt::print("Ten times the clips take {:.1f} times the time and {:.2f} times the memory.\n\n",
             costs[1].seconds / costs[0].seconds,
             static_cast<double>(costs[1].peak) / static_cast<double>(costs[0].peak));
}

/// Whether the run kept within its limits. The limit on time is for the full size only.
bool measure(double fraction, const std::string& preset, const std::string& classes) {
  const Runner run;
  measure_extraction(run, fraction, preset, classes);

  const auto memory = static_cast<std::size_t>(std::max(memory_limit * fraction, 200e6));
  Words evaluate{"evaluate",   run.file("clips.h5"),
                 "--preset",   preset,
                 "--protocol", "xsub",
                 "--memory",   fmt::format("{}M", memory / 1'000'000)};
  // A small version would fit libsvm, and so try nothing that the full size does.
  if (fraction < 1) evaluate.insert(evaluate.end(), {"--set", "classifier.solver=descent"});
  const Cost cost = run(evaluate);
  fmt::print("evaluate: {:.1f} s, peak {} of the {} allowed\n", cost.seconds, byte_size(cost.peak),
             byte_size(memory));
  run.show_output();

  // Last, because a child's peak memory starts from its parent's.
  const double rate = ssyrk_rate();
  const double clips = fraction * (classes == "60" ? 40091 : 63026);
  const double gram_seconds = clips * clips * gram_dimensions / rate;
  fmt::print(
      "ssyrk runs at {:.0f} GFLOP/s, and would need {:.1f} s for {:.0f} clips of {} dimensions.\n",
      rate / 1e9, gram_seconds, clips, gram_dimensions);
  fmt::print("evaluate took {:.2f} times that; at full size the limit is 2.\n",
             cost.seconds / gram_seconds);
  return cost.peak <= memory && (fraction < 1 || cost.seconds <= 2 * gram_seconds);
}

}  // namespace
}  // namespace skelkern

int main(int argc, char** argv) try {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  const double fraction = argc > 1 ? std::stod(argv[1]) : 1;
  return skelkern::measure(fraction, argc > 2 ? argv[2] : "sck", argc > 3 ? argv[3] : "60") ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "benchmark_scale: %s\n", error.what());
  return 1;
}
