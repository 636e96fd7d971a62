#include "synth/pending_folder.hpp"

#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "base/fail.hpp"

namespace skelkern::synth {

PendingFolder::PendingFolder(const std::filesystem::path& destination) : destination_(destination) {
  std::error_code error;
  destination_ =
      std::filesystem::weakly_canonical(std::filesystem::absolute(destination, error), error);
  if (!destination_.has_filename()) destination_ = destination_.parent_path();
  if (exists(destination_, error) &&
      !(is_directory(destination_, error) && is_empty(destination_, error))) {
    fail("{}: cannot write: it is in the way; expected a new or empty folder",
         destination.string());
  }
  temporary_ = destination_;
  temporary_.replace_filename(
      fmt::format(".{}.{}.part", destination_.filename().string(), getpid()));
  if (!create_directory(temporary_, error)) fail_to_write(error);
}

PendingFolder::~PendingFolder() {
  std::error_code ignored;
  remove_all(temporary_, ignored);
}

void PendingFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
  std::error_code error;
  if (name.has_parent_path()) create_directories(temporary_ / name.parent_path(), error);
  std::ofstream file(temporary_ / name, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) fail_to_write({errno, std::generic_category()});
}

void PendingFolder::commit() {
  std::error_code error;
  rename(temporary_, destination_, error);
  if (error) fail_to_write(error);
}

void PendingFolder::fail_to_write(const std::error_code& cause) const {
  fail("{}: cannot write: {}", destination_.string(), cause.message());
}

}  // namespace skelkern::synth
