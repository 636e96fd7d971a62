#pragma once

#include <filesystem>

#include "frame/command.hpp"
#include "skelkern/dataset.hpp"

namespace skelkern::cli {

/// --format, --subjects, --labels and the other options that say how to read DATA. Construct it
/// before Command::parse, and ask it afterwards.
class InputOptions {
 public:
  explicit InputOptions(Command& command);
  InputOptions(const InputOptions&) = delete;
  InputOptions& operator=(const InputOptions&) = delete;
  ~InputOptions() = default;

  ReadOptions options() const;
  /// If the command has an `output`, first makes sure that it can be written, and then that it
  /// would replace none of the input.
  Dataset open(const std::filesystem::path& path, const RunOptions& run,
               const std::filesystem::path& output = {}) const;

 private:
  const Command& command_;
  // The parser fills these through pointers, even in an object declared const.
  mutable ReadOptions options_;
  mutable double min_confidence_ = 0;
  mutable std::string mirror_;
};

}  // namespace skelkern::cli
