#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "open/open_bytes.hpp"
#include "support/errors.hpp"

namespace skelkern::testing {

inline Dataset open_csv(std::string_view text, const ReadOptions& options = {}) {
  return open_bytes("take.csv", text, options);
}

inline std::string csv_error(std::string_view text, const ReadOptions& options = {}) {
  return error_of([&] { open_csv(text, options); });
}

/// Exactly equal, and missing in the same places.
inline bool same_values(const std::vector<float>& a, const std::vector<float>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](float x, float y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

inline std::vector<std::string> each(const ClipSource& clips, std::string ClipInfo::*field) {
  std::vector<std::string> texts;
  for (const auto& info : clips.infos()) texts.push_back(info.*field);
  return texts;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

/// Keeps the warnings of a run.
struct WarningLog {
  std::string text{};
  RunOptions run() {
    return {.on_warning = [this](const std::string& message) { text += message + '\n'; }};
  }
};

using TextList = std::vector<std::string>;
using FloatList = std::vector<float>;

}  // namespace skelkern::testing
