#pragma once

#include <cstddef>
#include <string>

namespace skelkern {

/// A size for people to read, in powers of 1000: `812 B`, `59.2 MB`, `10.0 GB`.
std::string byte_size(std::size_t bytes);

}  // namespace skelkern
