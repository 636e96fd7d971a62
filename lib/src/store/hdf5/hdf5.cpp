#include "store/hdf5/hdf5.hpp"

#include <atomic>
#include <cstdlib>

// HDF5 1.10 loses a few bytes when it finds a bad checksum. That is beyond our reach, so where the
// leak sanitiser is linked, it is told to overlook what HDF5 allocates.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] void __lsan_disable();
extern "C" [[gnu::weak]] void __lsan_enable();
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace skelkern::hdf5 {
namespace {

std::recursive_mutex& library_mutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

void silence() { H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr); }

herr_t keep_deepest(unsigned depth, const H5E_error2_t* error, void* cause) {
  if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(cause) = error->desc;
  return 0;
}

}  // namespace

Lock::Lock() : guard_(library_mutex()) {
  if (__lsan_disable != nullptr) __lsan_disable();
  H5Eget_auto2(H5E_DEFAULT, &printer_, &printer_data_);
  silence();
}

Lock::~Lock() {
  H5Eset_auto2(H5E_DEFAULT, printer_, printer_data_);
  if (__lsan_enable != nullptr) __lsan_enable();
}

void fail_with_cause() {
  // Or HDF5, missing those lost bytes at exit, prints a page about an infinite loop.
  [[maybe_unused]] static const int quiet_exit = std::atexit(silence);
  std::string cause = "unknown error";
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_deepest, &cause);
  H5Eclear2(H5E_DEFAULT);
  if (cause.starts_with("bad version number for layout message")) {
    fail<Unsupported>(
        "an array is laid out in a way that HDF5 {}.{} does not know. If a newer HDF5 wrote the "
        "file, save it again there without the latest format; if not, it is damaged",
        H5_VERS_MAJOR, H5_VERS_MINOR);
  }
  fail("HDF5 reports: {}", cause.substr(0, cause.find_first_of(":\n")));
}

Handle::~Handle() {
  if (id_ < 0) return;
  const Lock lock;
  H5Idec_ref(id_);
}

std::string memory_file_name() {
  static std::atomic<std::uint64_t> serial = 0;
  return fmt::format("/dev/null/{}", serial++);
}

}  // namespace skelkern::hdf5
