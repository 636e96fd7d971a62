#include <doctest/doctest.h>

#include <atomic>
#include <future>
#include <mutex>
#include <set>
#include <thread>

#include "skelkern/resources.hpp"

namespace skelkern {
namespace {

TEST_CASE("a checkpoint cancels a loop that reports no progress") {
  struct Cancelled {};
  std::atomic<int> done = 0;
  const RunOptions run{.threads = 1, .checkpoint = [&] {
                         if (done == 3) throw Cancelled();
                       }};
  CHECK_THROWS_AS(parallel_for(1000, run, {}, [&](std::size_t) { ++done; }), Cancelled);
  CHECK(done == 3);
}

TEST_CASE("the loops of two callers share the cores") {
  const int cores = thread_count({});
  std::promise<void> started;
  std::promise<void> released;
  const std::jthread other([&] {
    parallel_for(1, {}, {}, [&](std::size_t) {
      started.set_value();
      released.get_future().wait();
    });
  });
  started.get_future().wait();
  std::mutex mutex;
  std::set<std::thread::id> threads;
  parallel_for(20 * cores, {}, {}, [&](std::size_t) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));  // so that any thread gets a turn
    const std::lock_guard lock(mutex);
    threads.insert(std::this_thread::get_id());
  });
  released.set_value();
  CHECK(std::ssize(threads) <= std::max(cores / 2, 1));
}

}  // namespace
}  // namespace skelkern
