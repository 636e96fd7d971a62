#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace skelkern {

/// A setting that a message asks for or blames. Errors, warnings and notes write it as `‹up=-y›` or
/// `‹skip_bad›`, by its name in the options, and leave its spelling to the front end.
struct Setting {
  std::string name{};
  std::string value{};  ///< Empty if the message suggests none.

  bool operator==(const Setting&) const = default;
};

/// `message`, with each setting in it as `spell` writes it.
std::string spell_settings(std::string_view message,
                           const std::function<std::string(const Setting&)>& spell);

/// Bad input or a failed job. The message is written for the person who supplied the input.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  /// Those that the message names, in its order.
  std::vector<Setting> settings() const;
};

/// A request that no input could satisfy: an unknown preset, a value out of its range.
class UsageError : public Error {
 public:
  using Error::Error;
};

}  // namespace skelkern
