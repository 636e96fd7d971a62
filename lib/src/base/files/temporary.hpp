#pragma once

#include <filesystem>

#include "base/files/destination.hpp"
#include "base/files/raw_file.hpp"

namespace skelkern {

/// The hidden name beside a destination, under which a file or a folder waits to replace it.
/// The name follows from the destination, so the next run removes what a killed one left there.
class Temporary {
 public:
  /// Clears the name. Fails if a living run holds it.
  explicit Temporary(Destination destination);
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  /// Removes what is held.
  ~Temporary();

  const std::filesystem::path& path() const { return path_; }
  /// Takes over what the caller has just made at path(), and the descriptor that is open on it.
  /// Fails with `errno` if that is negative.
  void hold(int descriptor);
  /// Renames it to the destination.
  void commit();

  /// Whether discard_unfinished_outputs() has begun, so that other threads add nothing to a folder.
  static bool discarding();

 private:
  bool still_held() const;

  Destination destination_;
  std::filesystem::path path_;
  FileHandle held_;
};

}  // namespace skelkern
