#include "base/files/destination.hpp"

#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>

#include "base/fail.hpp"

namespace skelkern {
namespace {

// With such a list, the group's bits of the mode are only its mask, and would grant too much alone.
void copy_access_list(const std::filesystem::path& from, int descriptor) {
  constexpr const char* attribute = "system.posix_acl_access";
  std::string list(XATTR_SIZE_MAX, '\0');
  const auto size = getxattr(from.c_str(), attribute, list.data(), list.size());
  size > 0 ? fsetxattr(descriptor, attribute, list.data(), size, 0)
           : fremovexattr(descriptor, attribute);
}

}  // namespace

Destination::Destination(const std::filesystem::path& given) : name_(given.string()) {
  std::error_code error;
  path_ = std::filesystem::absolute(given, error);
  // A link to something that does not exist yet is followed too. But the folder must exist: else
  // `absent/../a` would pass every check of `a`, and then replace it.
  constexpr int most_links = 40;
  for (int links = 0; !error; ++links) {
    if (!path_.has_filename()) path_ = path_.parent_path();
    path_ = (std::filesystem::canonical(path_.parent_path(), error) / path_.filename())
                .lexically_normal();
    if (error) break;
    if (!path_.has_filename()) path_ = path_.parent_path();
    std::error_code absent;
    const auto next = read_symlink(path_, absent);
    if (absent) return;
    if (links == most_links) fail_to_write(ELOOP);
    path_ = path_.parent_path() / next;
  }
  fail_to_write(error.value());
}

void Destination::expect_file() const {
  struct stat status {};
  if (name_.ends_with('/')) fail_to_write(EISDIR);
  if (stat(name_.c_str(), &status) != 0) return;
  // Renaming over a device or a pipe would replace it.
  if (!S_ISREG(status.st_mode)) fail_to_write("it is not a regular file");
  if (access(name_.c_str(), W_OK) != 0) fail_to_write(errno);
}

mode_t Destination::working_mode() const { return access(path_.c_str(), F_OK) == 0 ? 0600 : 0666; }

void Destination::pass_access_to(int descriptor) const {
  struct stat status {};
  if (stat(path_.c_str(), &status) != 0) return;
  mode_t mode = status.st_mode & (S_ISDIR(status.st_mode) ? 07777 : 0777);
  // Only root may give a file away. If even the group cannot be kept, ours gets no more than
  // everyone had.
  if (fchown(descriptor, status.st_uid, status.st_gid) != 0 &&
      fchown(descriptor, -1, status.st_gid) != 0) {
    mode &= ~S_IRWXG | (mode & S_IRWXO) << 3;
  }
  copy_access_list(path_, descriptor);
  fchmod(descriptor, mode);  // some file systems have no modes
}

void Destination::fail_to_write(int error) const {
  fail_to_write(std::generic_category().message(error));
}

void Destination::fail_to_write(std::string_view reason) const {
  fail("{}: cannot write: {}", name_, reason);
}

}  // namespace skelkern
