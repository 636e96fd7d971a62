#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace skelkern::cli {

/// The lines of a file or a pipe, each as soon as it has arrived.
class LineInput {
 public:
  /// An empty path is standard input.
  explicit LineInput(const std::filesystem::path& path);

  const std::string& name() const { return name_; }
  /// False at the end. A line too long for any reader is cut, so that memory stays bounded.
  bool next(std::string& line);

 private:
  bool refill();

  std::string name_;
  std::unique_ptr<std::FILE, void (*)(std::FILE*)> file_;
  std::vector<char> buffer_ = std::vector<char>(1 << 16);
  std::string_view unread_;
  bool ended_ = false;
};

}  // namespace skelkern::cli
