#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skelkern {

/// `{label}/{subject}_*.csv`: fields, `*` and `?` stay within one folder or file name, and `**`
/// crosses folders. A field takes as little as it can.
class PathPattern {
 public:
  struct Fields {
    std::string label{};
    std::string subject{};
    std::string recording{};
  };

  /// Throws UsageError for a malformed pattern.
  explicit PathPattern(std::string_view pattern);
  /// Matches whole names at the end of the path.
  std::optional<Fields> match(std::string_view path) const;

 private:
  struct Token {
    char letter = 0;  ///< If 0, a run of `least` to `most` bytes.
    std::size_t least = 0;
    std::size_t most = -1;
    bool crosses_folders = false;
    std::string Fields::*field = nullptr;
  };
  struct Attempt;
  bool fits(Attempt& attempt, std::size_t token, std::size_t at) const;

  std::vector<Token> tokens_;
};

}  // namespace skelkern
