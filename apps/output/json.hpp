#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "output/console.hpp"

namespace skelkern::cli {

/// Fields stay in the order given, and NaN is written as null.
using Json = nlohmann::ordered_json;

/// On one line unless indented. Bytes that are not UTF-8 become U+FFFD.
inline std::string json_text(const Json& json, int indent = -1) {
  // JSON must escape only the controls of C0, but it too is shown on terminals.
  return printable(json.dump(indent, ' ', false, Json::error_handler_t::replace), true);
}

/// The result of a command run with --json.
inline void print_json(const Json& result) { write_output(json_text(result, 2) + '\n'); }
/// One line of a stream of results.
inline void print_json_line(const Json& result) { write_output(json_text(result) + '\n'); }

}  // namespace skelkern::cli
