#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "python/binding/binding.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern::python {

/// Does `work` on a thread of its own, while the caller waits without the GIL, passes on progress
/// and warnings to `run` (a _running.Run), and heeds Ctrl-C. So the library's threads never touch
/// Python, the caller's OpenMP settings stay as they are, and a forked child inherits no pool.
/// After Ctrl-C the work may outlast the call: it must own all that it uses, and no Python object.
void run_job(py::handle run, std::function<void(const RunOptions&)> work);

/// Does a little work on the calling thread, while other threads run Python.
void without_gil(const std::function<void()>& work);

template <class Work>
auto result_of(py::handle run, Work work) {
  using Result = std::invoke_result_t<Work, const RunOptions&>;
  const auto result = std::make_shared<std::optional<Result>>();
  run_job(run, [result, work = std::move(work)](const RunOptions& options) mutable {
    result->emplace(work(options));
  });
  return std::move(**result);
}

}  // namespace skelkern::python
