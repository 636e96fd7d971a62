#pragma once

#include <string>
#include <string_view>

#include "skelkern/model.hpp"

namespace skelkern {

/// As load_model, from a file's bytes. Errors speak of `name`.
Model model_from_bytes(std::string_view bytes, const std::string& name);

}  // namespace skelkern
