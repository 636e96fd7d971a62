#include "output/console.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <set>
#include <system_error>

namespace skelkern::cli {
namespace {

constexpr std::string_view erase_line = "\r\033[K";
std::atomic<bool> progress_shown = false;

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const auto written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(written);
  }
  return true;
}

/// One line that is redrawn a few times a second. Quick jobs never show it.
class ProgressLine {
 public:
  void operator()(std::string_view stage, std::size_t done, std::size_t total) {
    const auto now = Clock::now();
    if (stage != stage_ || done < done_) {
      stage_ = stage;
      started_ = now;
    }
    done_ = done;
    if (now - drawn_ < std::chrono::milliseconds(150)) return;
    drawn_ = now;
    write_all(STDERR_FILENO, fmt::format("{}{} {}{}", erase_line, stage, done, outlook(total)));
    progress_shown = true;
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::string outlook(std::size_t total) const {
    if (total == 0 || done_ > total) return "";
    const double share = static_cast<double>(done_) / static_cast<double>(total);
    const double spent = std::chrono::duration<double>(drawn_ - started_).count();
    std::string text = fmt::format("/{} ({:.0f}%)", total, 100 * share);
    if (spent < 2 || done_ == 0) return text;
    const auto left = static_cast<long>(spent * (1 - share) / share);
    return fmt::format("{}, {}:{:02} left", text, left / 60, left % 60);
  }

  std::string stage_;
  std::size_t done_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_ = Clock::now();
};

}  // namespace

void write_output(std::string_view text) {
  clear_progress();
  if (write_all(STDOUT_FILENO, text)) return;
  if (errno == EPIPE) throw OutputClosed();
  fail("cannot write to standard output: {}", std::generic_category().message(errno));
}

void write_line(std::string_view line) { write_output(printable(line) + '\n'); }

void write_diagnostic(std::string_view kind, std::string_view message) {
  clear_progress();
  write_all(STDERR_FILENO, fmt::format("skelkern: {}: {}\n", kind, printable(with_flags(message))));
}

RunOptions console_run_options() {
  RunOptions run;
  if (isatty(STDERR_FILENO) != 0) run.on_progress = ProgressLine();
  run.on_warning = [](const std::string& message) {
    constexpr std::size_t most_remembered = 1000;  // a stream may warn for days
    static std::set<std::string> said;
    if (said.size() >= most_remembered) said.clear();
    if (said.insert(message).second) write_diagnostic("warning", message);
  };
  return run;
}

void clear_progress() {
  if (progress_shown.exchange(false)) write_all(STDERR_FILENO, erase_line);
}

}  // namespace skelkern::cli
