#include "synth/pending_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <fstream>

namespace skelkern::synth {

PendingFolder::PendingFolder(const std::filesystem::path& destination)
    : destination_(destination), temporary_(destination_) {
  std::error_code error;
  const auto& path = destination_.path();
  const bool replaces = exists(path, error);
  if (replaces && !(is_directory(path, error) && is_empty(path, error))) {
    destination_.fail_to_write("it is in the way; expected a new or empty folder");
  }
  const char* hidden = temporary_.path().c_str();
  if (mkdir(hidden, replaces ? 0700 : 0777) != 0) destination_.fail_to_write(errno);
  temporary_.hold(open(hidden, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

void PendingFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
  if (Temporary::discarding()) destination_.fail_to_write(EINTR);
  std::error_code error;
  if (name.has_parent_path()) create_directory(temporary_.path() / name.parent_path(), error);
  std::ofstream file(temporary_.path() / name, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) destination_.fail_to_write(errno);
}

}  // namespace skelkern::synth
