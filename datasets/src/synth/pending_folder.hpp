#pragma once

#include <filesystem>
#include <string_view>

#include "base/files/destination.hpp"
#include "base/files/temporary.hpp"

namespace skelkern::synth {

/// A folder that appears whole or not at all, as PendingFile does.
class PendingFolder {
 public:
  /// Fails at once if the destination holds anything, or cannot be written.
  explicit PendingFolder(const std::filesystem::path& destination);

  /// `name` is at most one folder deep. May be called from several threads at once.
  void write(const std::filesystem::path& name, std::string_view bytes) const;
  void commit() { temporary_.commit(); }

 private:
  Destination destination_;
  Temporary temporary_;
};

}  // namespace skelkern::synth
