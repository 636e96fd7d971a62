#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace skelkern::testing {

/// A fresh folder that is removed with the object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
  /// Creates the file, and any folder above it.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

std::string read_bytes(const std::filesystem::path& file);

/// A file kept under tests/fixtures.
std::filesystem::path fixture(std::string_view name);

/// For `doctest::skip(lacks_real_data())`: true unless SKELKERN_DATA is set.
bool lacks_real_data();
std::filesystem::path real_data(std::string_view name);

}  // namespace skelkern::testing
