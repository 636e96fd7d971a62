#include "codecs/byte_reader.hpp"

#include <bit>

#include "base/fail.hpp"

namespace skelkern {

std::uint64_t unsigned_in(std::string_view bytes, bool big_endian) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bits = bits << 8 | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  }
  return bits;
}

std::string_view ByteReader::take(std::size_t count) {
  if (count > rest_.size()) fail("{}: the file is cut off in its {}", where_, part_);
  const auto taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

std::int64_t ByteReader::signed_whole(std::size_t bytes) {
  const std::size_t spare = 64 - 8 * bytes;
  return static_cast<std::int64_t>(whole(bytes) << spare) >> spare;
}

float ByteReader::real() { return std::bit_cast<float>(static_cast<std::uint32_t>(whole(4))); }

}  // namespace skelkern
