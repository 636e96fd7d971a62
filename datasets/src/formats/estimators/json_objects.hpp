#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "codecs/files/input_file.hpp"

namespace skelkern {

/// A value in a JSON object, without any objects that it holds.
struct JsonField {
  std::string text{};            ///< Of a string, or of a number that is in no list.
  std::vector<float> numbers{};  ///< Its lists, flattened; NaN for null. Cut short past the limit.
  std::size_t count = 0;         ///< How many numbers there are in the file.
  std::size_t width = 0;         ///< The length of its innermost lists.
  bool irregular = false;        ///< Those differ in length, or hold something else.
};

struct JsonObject {
  std::string_view key{};  ///< Under which it stands, or its list does; empty at the top.
  std::map<std::string, JsonField, std::less<>> fields{};
  std::vector<std::string> lists{};  ///< The keys of all its lists, even of objects or of nothing.

  /// Null if there is no such field.
  const JsonField* find(std::string_view name) const;
};

/// Shows each object of a file as it closes, so the inner ones first. No tree is built, and the
/// memory used does not grow with the file. Python's `NaN` is accepted.
void each_json_object(const InputFile& file, const std::function<void(const JsonObject&)>& visit);

}  // namespace skelkern
