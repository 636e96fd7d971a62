#pragma once

#include <cstddef>
#include <vector>

#include "codecs/files/inputs.hpp"
#include "reading/format.hpp"

namespace skelkern {

/// A format and the inputs that it will read.
struct Claim {
  const Format* format = nullptr;
  std::vector<std::size_t> files{};
};

/// Throws UsageError if there is no such format.
const Format& format_named(std::string_view name);

/// The start of a file; empty if it cannot be read.
std::string head_of(const Inputs& inputs, std::size_t file);

/// Finds the format of the inputs, unless one is `forced`. A folder that holds nothing readable
/// but archives has those opened.
Claim recognise(Inputs& inputs, const Format* forced, const RunOptions& run);

/// See form_of.
std::string form_of_claim(const Claim& claim, const Inputs& inputs);

}  // namespace skelkern
