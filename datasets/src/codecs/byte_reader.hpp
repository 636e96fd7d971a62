#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace skelkern {

/// Up to eight bytes as one integer.
std::uint64_t unsigned_in(std::string_view bytes, bool big_endian);

/// Takes numbers and texts from a binary file, one after another. Past its end, it fails with
/// "`where`: the file is cut off in its `part`".
class ByteReader {
 public:
  ByteReader(std::string_view bytes, std::string where, std::string_view part,
             bool big_endian = false)
      : rest_(bytes), where_(std::move(where)), part_(part), big_endian_(big_endian) {}

  std::string_view take(std::size_t count);
  std::size_t whole(std::size_t bytes) { return unsigned_in(take(bytes), big_endian_); }
  std::int64_t signed_whole(std::size_t bytes);
  float real();
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  std::string where_;
  std::string_view part_;
  bool big_endian_;
};

}  // namespace skelkern
