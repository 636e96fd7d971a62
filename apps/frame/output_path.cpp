#include "frame/output_path.hpp"

#include "base/fail.hpp"
#include "base/pending_file.hpp"

namespace skelkern::cli {

void check_output(const std::filesystem::path& output, const std::filesystem::path& input) {
  std::error_code absent;
  if (std::filesystem::equivalent(output, input, absent)) {
    fail<UsageError>("{}: the output would replace the input; choose another name",
                     output.string());
  }
  const PendingFile never_committed(output);
}

}  // namespace skelkern::cli
