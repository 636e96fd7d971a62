#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "codecs/files/input_file.hpp"

namespace skelkern {

struct MatArray {
  std::vector<std::size_t> shape{};
  std::vector<float> values{};  ///< The first axis varies fastest.
};

/// An array of real numbers from a MAT file of version 5 to 7; nothing if none has that name.
std::optional<MatArray> read_mat_array(const InputFile& file, const std::string& name);

}  // namespace skelkern
