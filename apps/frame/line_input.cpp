#include "frame/line_input.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "output/text.hpp"

namespace skelkern::cli {

LineInput::LineInput(const std::filesystem::path& path)
    : name_(path.empty() ? "stdin" : path.string()),
      file_(path.empty() ? stdin : std::fopen(path.c_str(), "rb"), [](std::FILE* file) {
        if (file != stdin) std::fclose(file);
      }) {
  if (!file_) fail("{}: {}", name_, std::generic_category().message(errno));
}

// Takes what has arrived, where fread would wait for a full buffer.
bool LineInput::refill() {
  const auto count = ended_ ? 0 : read(fileno(file_.get()), buffer_.data(), buffer_.size());
  if (count < 0 && errno == EINTR) return refill();
  if (count < 0) fail("{}: {}", name_, std::generic_category().message(errno));
  unread_ = std::string_view(buffer_.data(), count);
  ended_ = count == 0;
  return !ended_;
}

bool LineInput::next(std::string& line) {
  constexpr std::size_t longest = 17U << 20;
  line.clear();
  for (; !unread_.empty() || refill(); unread_ = {}) {
    const std::size_t end = unread_.find('\n');
    line += unread_.substr(0, std::min(end, longest - line.size()));
    if (end == std::string_view::npos) continue;
    unread_.remove_prefix(end + 1);
    return true;
  }
  return !line.empty();
}

}  // namespace skelkern::cli
