#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace skelkern {

/// What Python prints for tuples, lists, dicts, arrays, tensors and named tuples, nested up to 8
/// deep: `(1, 2)`, `[[1. 2.] [3. 4.]]`, `tensor([1, 2], device='cpu')`, `Point(x=1, y=2)`; and for
/// protobuf's messages, `landmark { x: 1 y: 2 }`. NaN and None are null. Throws Error, and leaves
/// the caller to say where.
nlohmann::json parse_python_literal(std::string_view text);

}  // namespace skelkern
