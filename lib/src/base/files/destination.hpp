#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace skelkern {

/// Where an output is to end up. A symbolic link stays, and what it points to is written.
class Destination {
 public:
  explicit Destination(const std::filesystem::path& given);

  /// As the user wrote it, for messages.
  const std::string& name() const { return name_; }
  /// Absolute, and no link.
  const std::filesystem::path& path() const { return path_; }

  /// Fails unless there is nothing here, or a regular file that may be written.
  void expect_file() const;
  /// The mode to create unfinished work with: private if it is to replace something.
  mode_t working_mode() const;
  /// Gives the work the owner and permissions of what it replaces, if anything.
  void pass_access_to(int descriptor) const;

  [[noreturn]] void fail_to_write(int error) const;
  [[noreturn]] void fail_to_write(std::string_view reason) const;

 private:
  std::string name_;
  std::filesystem::path path_;
};

}  // namespace skelkern
