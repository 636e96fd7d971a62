#include "base/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <locale>

#include "base/address_space.hpp"
#include "base/fail.hpp"
#include "base/job_limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace skelkern {
namespace {

// Beside its work, a job holds the program itself, and clips in up to an eighth of its allowance.
constexpr std::size_t program_bytes = 32'000'000;

std::size_t resident_ceiling() {
  static const std::size_t ceiling =
      std::min<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), job_memory_limit());
  return ceiling;
}

std::string memory_remedy(std::size_t needed) {
  if (needed > resident_ceiling()) {
    return fmt::format("this machine or job has {}, so ask for more or choose a smaller recipe",
                       byte_size(resident_ceiling()));
  }
  if (needed > memory_ceiling()) return address_space_shortfall(needed);
  return fmt::format("‹memory={}M› would do", needed / 1'000'000 + 1);
}

}  // namespace

std::size_t memory_ceiling() {
  // BLAS's buffer counts only here, since it is mapped and hardly touched.
  const std::size_t mapped = address_space_limit();
  return std::min(resident_ceiling(), mapped - std::min(mapped / 2, blas_buffer_bytes));
}

std::size_t memory_allowance(const RunOptions& run) {
  return run.memory > 0 ? run.memory : memory_ceiling() / 3 * 2;
}

std::size_t working_memory(const RunOptions& run) {
  const std::size_t share = memory_allowance(run) / 8 * 7;
  return share - std::min(share, program_bytes);
}

void refuse_memory(std::size_t bytes, const std::string& purpose, const RunOptions& run) {
  const std::size_t needed = (bytes + program_bytes) / 7 * 8 + 8;
  fail("{} needs {} of memory, and may use {}; {}", purpose, byte_size(needed),
       byte_size(memory_allowance(run)), memory_remedy(needed));
}

void require_memory(std::size_t bytes, const std::string& purpose, const RunOptions& run) {
  if (bytes > working_memory(run)) refuse_memory(bytes, purpose, run);
}

std::string out_of_memory_message() {
  if (address_space_limit() == SIZE_MAX) {
    return "out of memory; ‹memory=SIZE› sets how much a job plans to use";
  }
  return "out of memory: " + address_space_shortfall(memory_ceiling());
}

RunOptions with_threads_up_to(std::size_t most, const RunOptions& run) {
  RunOptions fewer = run;
  fewer.threads = static_cast<int>(std::clamp<std::size_t>(most, 1, thread_count(run)));
  return fewer;
}

RunOptions threads_that_fit(std::size_t held, std::size_t per_thread, const std::string& purpose,
                            const RunOptions& run) {
  require_memory(held + per_thread, purpose, run);
  return with_threads_up_to((working_memory(run) - held) / std::max<std::size_t>(per_thread, 1),
                            run);
}

std::string byte_size(std::size_t bytes) {
  if (bytes < 1000) return fmt::format("{} B", bytes);
  auto amount = static_cast<double>(bytes) / 1000;
  for (const char* unit : {"kB", "MB", "GB"}) {
    if (amount < 999.95) return fmt::format("{:.1f} {}", amount, unit);
    amount /= 1000;
  }
  return fmt::format("{:.1f} TB", amount);
}

std::size_t memory_named(std::string_view text) {
  double amount = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), amount);
  std::string unit(trimmed({end, text.end()}));
  for (char& letter : unit) letter = std::tolower(letter, std::locale::classic());
  int power = 0;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    const bool binary = unit == prefix + "ib";
    const bool named = binary || unit == prefix || unit == prefix + "b";
    const double bytes = amount * std::pow(binary ? 1024 : 1000, power++);
    if (error == std::errc() && named && bytes >= 1 && bytes < 0x1p62)
      return static_cast<std::size_t>(bytes);
  }
  fail<UsageError>("‹memory›: expected a size such as 512M or 8G, not '{}'", text);
}

}  // namespace skelkern
