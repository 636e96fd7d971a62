#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "base/record.hpp"
#include "skelkern/clip.hpp"

namespace skelkern {

/// A running XXH3 hash. It finds accidents, not forgeries.
class Digest {
 public:
  template <class T, std::size_t extent>
  Digest& add(std::span<T, extent> values) {
    return add_bytes(std::as_bytes(values));
  }
  Digest& add(std::uint64_t number) { return add(std::span(&number, 1)); }
  /// As far as a NUL, which is as much as HDF5 gives back.
  Digest& add_text(const std::string& text);
  /// By content, so that it survives `h5repack`.
  Digest& add(const Record& record);
  /// What descriptors see of it: all but its names.
  Digest& add(const Clip& clip);

  std::uint64_t value() const { return value_; }
  std::string hex() const;

 private:
  Digest& add_bytes(std::span<const std::byte> bytes);

  std::uint64_t value_ = 0;
};

}  // namespace skelkern
