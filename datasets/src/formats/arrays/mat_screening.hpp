#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "codecs/files/input_file.hpp"

namespace skelkern {

/// A MAT file with only the named array of real numbers, unpacked, and with every length checked;
/// nothing if no numeric array has that name. matio must see no other: it allocates whatever a
/// file claims, and reads on past the end of a variable that is too short.
std::optional<std::string> screened_mat_file(const InputFile& file, std::string_view name);

}  // namespace skelkern
