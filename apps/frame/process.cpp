#include "frame/process.hpp"

#include <csignal>
#include <cstdlib>
#include <new>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "frame/command.hpp"
#include "output/console.hpp"
#include "skelkern/error.hpp"
#include "skelkern/output.hpp"
#include "skelkern/resources.hpp"

namespace skelkern::cli {
namespace {

enum ExitCode { success = 0, failure = 1, bad_usage = 2 };

void on_interrupt(int signal) {
  discard_unfinished_outputs();
  clear_progress();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handle_signals() {
  // Ignored, these become failed writes, which are reported and cleaned up after.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    const bool was_ignored = std::signal(signal, on_interrupt) == SIG_IGN;  // as under nohup
    if (was_ignored) std::signal(signal, SIG_IGN);
  }
}

// glibc would hand each batch's scratch memory back to the kernel, and then fault it in again.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

int complain(std::string_view message, ExitCode code) {
  write_diagnostic("error", message);
  return code;
}

}  // namespace

int run_program(int argc, char** argv,
                const std::function<void(std::span<const std::string>)>& body) noexcept {
  reveal_cores();
  handle_signals();
  keep_freed_memory();
  try {
    require_room_to_start();
    body(std::vector<std::string>(argv + 1, argv + argc));
    clear_progress();
    return success;
  } catch (const HelpShown&) {
    return success;
  } catch (const OutputClosed&) {
    return failure;
  } catch (const UsageError& error) {
    return complain(error.what(), bad_usage);
  } catch (const std::bad_alloc&) {
    return complain(out_of_memory_message(), failure);
  } catch (const std::exception& error) {
    return complain(error.what(), failure);
  }
}

}  // namespace skelkern::cli
