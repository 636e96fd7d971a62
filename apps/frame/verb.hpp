#pragma once

#include <string_view>

// What every verb needs.
#include "frame/command.hpp"
#include "output/console.hpp"
#include "output/json.hpp"
#include "output/table.hpp"

namespace skelkern::cli {

/// One job of the `skelkern` program. `run` declares its options, parses them, and does the work.
struct Verb {
  std::string_view summary{};
  void (*run)(Command&) = nullptr;
};

}  // namespace skelkern::cli
