// Segments and streams an hour of synthetic frames on one thread, and compares the time that takes
// with the hour that a 30 fps camera needs. Also gives the delays and the memory in use.

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <vector>

#include "skelkern/skelkern.hpp"
#include "skelkern/stream.hpp"

namespace {

using namespace skelkern;

constexpr int camera_rate = 30;
constexpr int frames_a_minute = 60 * camera_rate;

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double resident_megabytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

std::vector<Recording> recordings_of(int first_subject, int last_subject) {
  std::vector<Recording> recordings;
  for (int subject = first_subject; subject <= last_subject; ++subject) {
    for (const int take : {1, 2}) recordings.push_back(synthesise_recording({}, subject, take));
  }
  return recordings;
}

void stream_an_hour(const Model& model, const std::vector<Recording>& recordings) {
  std::vector<std::vector<float>> poses;
  for (const Recording& recording : recordings) {
    for (int frame = 0; frame < recording.clip.frames; ++frame)
      poses.push_back(recording.clip.slice(frame, 1).coordinates);
  }
  Stream stream(model);
  std::size_t events = 0;
  double slowest = 0;
  const double start = cpu_seconds();
  for (int frame = 1; frame <= 60 * frames_a_minute; ++frame) {
    const double before = cpu_seconds();
    events += stream.push(poses[frame % poses.size()]).size();
    slowest = std::max(slowest, cpu_seconds() - before);
    if (frame == 5 * frames_a_minute || frame % (20 * frames_a_minute) == 0)
      fmt::print("memory after {:2} minutes: {:.1f} MB\n", frame / frames_a_minute,
                 resident_megabytes());
  }
  const double spent = cpu_seconds() - start;
  fmt::print(
      "streaming an hour with {} events took {:.1f} s of CPU: {:.0f} times a {} fps camera\n",
      events, spent, 3600 / spent, camera_rate);
  fmt::print("the slowest frame took {:.1f} ms\n", 1000 * slowest);
}

void segment_an_hour(const Model& model, const std::vector<Recording>& recordings) {
  Clip hour(model.layout(), 1, 60 * frames_a_minute);
  for (int frame = 0, take = 0; frame < hour.frames; ++take) {
    const Clip& clip = recordings[take % recordings.size()].clip;
    for (int at = 0; at < clip.frames && frame < hour.frames; ++at)
      hour.set_pose(0, frame++, clip, 0, at);
  }
  const double start = cpu_seconds();
  const std::size_t bouts = segment(model, hour).events.size();
  const double spent = cpu_seconds() - start;
  fmt::print(
      "segmenting an hour with {} bouts took {:.1f} s of CPU: {:.0f} times a {} fps camera\n",
      bouts, spent, 3600 / spent, camera_rate);
}

void report(const char* name, const Model& model, const std::vector<Recording>& recordings) {
  const StreamEvaluation result = evaluate_stream(model, recordings, 0.3, {.threads = 1});
  const auto& delays = result.delays;
  if (delays.empty()) return fmt::print("{}: no hits\n", name);
  fmt::print(
      "{}: F1 {:.3f}; delay {:.2f} s in the median, {:.2f} s at most, over 1 s for {} of {}\n",
      name, result.counts.f1(), delays[delays.size() / 2], delays.back(),
      delays.end() - std::upper_bound(delays.begin(), delays.end(), 1.0), delays.size());
}

}  // namespace

int main() try {
  const RunOptions run{.threads = 1};
  const auto clips = synthesise({.subjects = 5});
  const Model plain = train(*clips, preset("default"), run);
  const Model model = learn_stream(plain, recordings_of(1, 5), run);
  const auto recordings = recordings_of(6, 10);
  report("learnt from recordings", model, recordings);
  report("learnt from clips", learn_stream(plain, *clips, run), recordings);
  report("bursts of movement", plain, recordings);
  stream_an_hour(model, recordings);
  segment_an_hour(model, recordings);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
