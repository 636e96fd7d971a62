#pragma once

#include <filesystem>
#include <string_view>

namespace skelkern::synth {

/// A folder that appears whole or not at all, as PendingFile does.
class PendingFolder {
 public:
  /// Fails at once if the destination holds anything, or cannot be written.
  explicit PendingFolder(const std::filesystem::path& destination);
  PendingFolder(const PendingFolder&) = delete;
  PendingFolder& operator=(const PendingFolder&) = delete;
  ~PendingFolder();

  /// May be called from several threads at once.
  void write(const std::filesystem::path& name, std::string_view bytes) const;
  void commit();

 private:
  [[noreturn]] void fail_to_write(const std::error_code& cause) const;

  std::filesystem::path destination_;
  std::filesystem::path temporary_;
};

}  // namespace skelkern::synth
