#include "options/output_path.hpp"

#include <algorithm>
#include <cctype>

#include "skelkern/output.hpp"

namespace skelkern::cli {

void check_output(const Command& command, const std::filesystem::path& output) {
  if (output.empty()) return;
  for (const auto& input : command.paths_read()) {
    if (std::error_code absent; !std::filesystem::equivalent(output, input, absent)) continue;
    fail<UsageError>("{}: the output would replace the input; choose another name",
                     output.string());
  }
  check_writable(output);
}

void check_clips_apart(const std::filesystem::path& output, const std::filesystem::path& path,
                       const Dataset& data) {
  if (!is_directory(path)) return;
  std::string ending = output.extension();
  std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return std::tolower(c); });
  if (data.format() != (ending == ".csv" ? "csv" : "hdf5")) return;
  const auto inner = weakly_canonical(absolute(output)).lexically_relative(canonical(path));
  // `..` leads out of the folder, and hidden names are not read.
  for (const auto& name : inner) {
    if (name.native().starts_with('.')) return;
  }
  fail<UsageError>(
      "{}: the output would lie among the input, and be read with it next time; write it outside "
      "{}",
      output.string(), path.string());
}

}  // namespace skelkern::cli
