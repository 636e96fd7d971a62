#include "frame/line_input.hpp"

#include <cerrno>
#include <system_error>
#include "frame/text.hpp"

namespace skelkern::cli {

LineInput::LineInput(const std::filesystem::path& path)
    : name_(path.empty() ? "stdin" : path.string()),
      file_(path.empty() ? stdin : std::fopen(path.c_str(), "rb"), [](std::FILE* file) {
        if (file != stdin) std::fclose(file);
      }) {
  if (!file_) fail("{}: {}", name_, std::generic_category().message(errno));
}

bool LineInput::next(std::string& line) {
  constexpr std::size_t longest = 17U << 20;
  line.clear();
  for (int byte = 0; (byte = getc_unlocked(file_.get())) != EOF;) {
    if (byte == '\n') return true;
    if (line.size() < longest) line += static_cast<char>(byte);
  }
  if (std::ferror(file_.get()) != 0) fail("{}: {}", name_, std::generic_category().message(errno));
  return !line.empty();
}

}  // namespace skelkern::cli
