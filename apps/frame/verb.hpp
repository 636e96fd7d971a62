#pragma once

#include <string_view>
#include <vector>

#include "frame/command.hpp"

namespace skelkern::cli {

/// One job of the `skelkern` program. `run` declares its options, parses them, and does the work.
struct Verb {
  std::string_view summary{};
  void (*run)(Command&) = nullptr;
};

struct NamedVerb {
  std::string_view name{};
  const Verb* verb = nullptr;
};

/// Made by the build, from the names of the files in skelkern/verbs.
std::vector<NamedVerb> verb_table();

}  // namespace skelkern::cli
