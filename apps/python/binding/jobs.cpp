#include "python/binding/jobs.hpp"

#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <future>
#include <mutex>
#include <thread>
#include <tuple>
#include <utility>

#include "python/binding/errors.hpp"
#include "skelkern/resources.hpp"

namespace skelkern::python {
namespace {

using namespace std::chrono_literals;

struct Cancelled {};

// What the worker and the caller share.
struct Job {
  struct News {
    std::optional<std::tuple<std::string, std::size_t, std::size_t>> progress;
    std::vector<std::string> warnings;
  };

  std::atomic<bool> cancelled = false;
  std::shared_future<void> done;
  pid_t process = getpid();
  std::mutex mutex;
  News news;
};

// Work that was left to wind down, or that a daemon thread awaits, must end before the libraries
// that it uses are torn down. Guarded by the GIL.
struct UnfinishedJobs {
  std::vector<std::weak_ptr<Job>> jobs;

  ~UnfinishedJobs() {
    for (const auto& known : jobs) {
      const auto job = known.lock();
      if (!job || job->process != getpid()) continue;
      job->cancelled = true;
      job->done.wait();
    }
  }
};

// It is left to itself if its caller does not wait for it.
struct Worker {
  std::thread thread;

  ~Worker() {
    if (thread.joinable()) thread.detach();
  }
};

// joblib, Dask and threadpoolctl limit a worker's threads through OpenMP's setting.
int threads_for(int n_jobs) {
  if (n_jobs > 0) return n_jobs;
  return std::max(std::min(omp_get_max_threads(), thread_count({})) + std::min(n_jobs + 1, 0), 1);
}

RunOptions options_of(py::handle run, Job& job) {
  const auto memory = run.attr("memory").cast<std::string>();
  return {.threads = threads_for(run.attr("n_jobs").cast<int>()),
          .memory = memory.empty() ? 0 : memory_named(memory),
          .on_progress =
              [&job](std::string_view stage, std::size_t done, std::size_t total) {
                const std::lock_guard lock(job.mutex);
                job.news.progress.emplace(stage, done, total);
              },
          .on_warning =
              [&job](const std::string& message) {
                const std::lock_guard lock(job.mutex);
                job.news.warnings.push_back(message);
              },
          .checkpoint =
              [&job] {
                if (job.cancelled) throw Cancelled();
              }};
}

void leave_signals_to_python() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&signals, fault);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

bool ends_within(const Job& job, std::chrono::milliseconds time) {
  bool ended = false;
  without_gil([&] { ended = job.done.wait_for(time) == std::future_status::ready; });
  return ended;
}

void pass_on_news(Job& job, py::handle run) {
  std::unique_lock lock(job.mutex);
  const Job::News news = std::exchange(job.news, {});
  lock.unlock();
  if (news.progress) run.attr("progress")(*py::cast(*news.progress));
  for (const std::string& message : news.warnings) run.attr("warn")(with_keywords(message));
}

}  // namespace

// Not py::gil_scoped_release: at exit Python ends a daemon thread that asks for the GIL, which
// would abort the process from within a destructor.
void without_gil(const std::function<void()>& work) {
  std::packaged_task<void()> task(work);
  PyThreadState* const state = PyEval_SaveThread();
  task();
  PyEval_RestoreThread(state);
  task.get_future().get();
}

void run_job(py::handle run, std::function<void(const RunOptions&)> work) {
  static UnfinishedJobs unfinished;
  const auto job = std::make_shared<Job>();
  std::packaged_task<void()> task(std::bind_front(std::move(work), options_of(run, *job)));
  job->done = task.get_future();
  Worker worker{std::thread([job, task = std::move(task)]() mutable {
    leave_signals_to_python();
    task();
  })};
  std::erase_if(unfinished.jobs, [](const auto& known) { return known.expired(); });
  unfinished.jobs.push_back(job);
  try {
    for (bool ended = false; !ended;) {
      ended = ends_within(*job, 50ms);
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      pass_on_news(*job, run);
    }
  } catch (const py::error_already_set&) {
    job->cancelled = true;
    ends_within(*job, 500ms);
    throw;
  }
  worker.thread.join();
  job->done.get();
}

}  // namespace skelkern::python
