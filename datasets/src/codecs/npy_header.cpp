#include "codecs/npy_header.hpp"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <numeric>

#include "base/fail.hpp"
#include "codecs/byte_reader.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr std::size_t most_npy_header_bytes = 1U << 16;
constexpr std::size_t most_npy_axes = 32;
constexpr int most_npy_letters = 4096;
constexpr std::size_t most_npy_items = std::size_t{1} << 48;

float from_half_precision(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<float>(bits & 1023);
  float size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? HUGE_VALF : std::numeric_limits<float>::quiet_NaN();
  return bits >> 15 == 0 ? size : -size;
}

float npy_item(std::uint64_t bits, char kind, std::size_t bytes) {
  const int spare = 64 - 8 * static_cast<int>(bytes);
  if (kind == 'i') return static_cast<float>(static_cast<std::int64_t>(bits << spare) >> spare);
  if (kind != 'f') return static_cast<float>(bits);
  if (bytes == 2) return from_half_precision(bits);
  if (bytes == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  return static_cast<float>(std::bit_cast<double>(bits));
}

// The header is a Python dictionary. This is the text from a key's value on.
std::string_view npy_value(std::string_view dictionary, std::string_view key,
                           std::string_view where) {
  const auto colon = dictionary.find(':', dictionary.find(key));
  if (colon == std::string_view::npos)
    fail("{}: the .npy header is damaged: it has no {}", where, key);
  return trimmed(dictionary.substr(colon + 1));
}

void read_npy_type(std::string_view value, NpyHeader& header, std::string_view where) {
  if (value.starts_with('[')) {
    fail(
        "{}: an array of records; expected plain numbers. Save array.astype('float32') of the "
        "coordinates alone",
        where);
  }
  const auto type = value.substr(0, value.find_first_of("'\"", 1));  // such as '<f4
  if (type.size() >= 3 && type[2] == 'O') {
    fail(
        "{}: an array of Python objects, which is a pickle and could run code when loaded; save "
        "each clip as a plain array, with numpy.save(name, numpy.asarray(clip, 'float32')), and "
        "labels with numpy.save(name, labels.astype(str))",
        where);
  }
  const auto among = [](char c, std::string_view set) {
    return set.find(c) != std::string_view::npos;
  };
  if (type.size() > 3 && among(type[2], "US")) {
    const double letters = number_in(type.substr(3)).value_or(0);
    if (!(letters >= 1 && letters <= most_npy_letters))
      fail("{}: texts of {} letters; the limit is {}", where, letters, most_npy_letters);
    header.big_endian = type[1] == '>';
    header.kind = type[2];
    header.item_bytes = static_cast<std::size_t>(letters) * (header.kind == 'U' ? 4 : 1);
    return;
  }
  if (type.size() == 5 && type[2] == 'f') {
    fail(
        "{}: an array of long doubles, whose form depends on the machine that wrote it; there, "
        "save "
        "it again with numpy.save(name, numpy.load(name).astype('float32'))",
        where);
  }
  if (type.size() != 4 || !among(type[1], "<>|=") || !among(type[2], "fiub") ||
      !among(type[3], type[2] == 'f' ? "248" : "1248")) {
    fail("{}: an array of type {}; expected real numbers, such as float32", where,
         excerpt(type.substr(type.empty() ? 0 : 1)));
  }
  header.big_endian = type[1] == '>';
  header.kind = type[2];
  header.item_bytes = type[3] - '0';
}

std::vector<std::size_t> read_npy_shape(std::string_view value, std::string_view where) {
  const auto close = value.find(')');
  if (!value.starts_with('(') || close == std::string_view::npos) {
    fail("{}: the .npy header is damaged: its shape is {}", where, excerpt(value));
  }
  std::vector<std::size_t> shape;
  std::size_t items = 1;  // were no axis empty
  for (auto word : split(value.substr(1, close - 1), ',')) {
    word = trimmed(word);
    if (word.empty()) continue;
    if (word.ends_with('L')) word.remove_suffix(1);  // as Python 2 wrote it
    std::size_t length = 0;
    const auto [end, problem] = std::from_chars(word.begin(), word.end(), length);
    if (problem != std::errc{} || end != word.end() || length > most_npy_items / items) {
      fail(
          "{}: the .npy header claims the shape {}, which is damaged or over the limit of {} "
          "values",
          where, excerpt(value.substr(0, close + 1)), most_npy_items);
    }
    items *= std::max<std::size_t>(length, 1);
    shape.push_back(length);
    check_limit(where, shape.size(), most_npy_axes, "axes");
  }
  return shape;
}

}  // namespace

std::size_t NpyHeader::count() const {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

std::string shape_text(std::span<const std::size_t> shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

void NpyHeader::check_size(std::size_t file_bytes, std::string_view where) const {
  const std::size_t needed = data_offset + count() * item_bytes;
  if (file_bytes >= needed) return;
  fail("{}: {} bytes; expected {} for the shape {}. The file may be cut off", where, file_bytes,
       needed, shape_text(shape));
}

void NpyHeader::check_numbers(std::string_view where) const {
  if (is_text()) fail("{}: an array of texts; expected real numbers, such as float32", where);
}

std::vector<std::string> NpyHeader::texts(std::string_view data) const {
  std::vector<std::string> all(count());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto item = data.substr(i * item_bytes, item_bytes);
    if (is_text()) {
      const auto padded = kind == 'S' ? std::string(item) : from_utf32(item, big_endian);
      all[i] = padded.substr(0, padded.find('\0'));
    } else if (kind == 'i') {
      all[i] = std::to_string(ByteReader(item, "", "", big_endian).signed_whole(item_bytes));
    } else if (const auto bits = unsigned_in(item, big_endian); kind != 'f') {
      all[i] = std::to_string(bits);
    } else {
      all[i] = item_bytes == 8 ? fmt::to_string(std::bit_cast<double>(bits))
                               : fmt::to_string(npy_item(bits, kind, item_bytes));
    }
  }
  return all;
}

void NpyHeader::decode(std::string_view data, std::span<float> values) const {
  if (values.empty()) return;
  if (kind == 'f' && item_bytes == 4 && big_endian == (std::endian::native == std::endian::big)) {
    std::memcpy(values.data(), data.data(), values.size_bytes());
    return;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = npy_item(unsigned_in(data.substr(i * item_bytes, item_bytes), big_endian), kind,
                         item_bytes);
  }
}

bool starts_as_npy(std::string_view bytes) { return bytes.starts_with(npy_magic); }

std::size_t npy_header_bytes(std::string_view preamble, std::string_view where) {
  if (preamble.empty()) fail("{}: the file is empty", where);
  if (preamble.starts_with('\x80')) {
    fail("{}: a pickle, which could run code when loaded; save plain arrays with numpy.save",
         where);
  }
  if (!starts_as_npy(preamble)) fail("{}: not a .npy file; expected what numpy.save writes", where);
  if (preamble.size() < NpyHeader::preamble_bytes)
    fail("{}: the file is cut off in its header", where);
  const int version = static_cast<unsigned char>(preamble[6]);
  if (version < 1 || version > 3) fail("{}: .npy version {}; expected 1 to 3", where, version);
  const std::size_t width = version == 1 ? 2 : 4;
  const std::size_t length = unsigned_in(preamble.substr(8, width), false);
  check_limit(where, length, most_npy_header_bytes, "bytes in the .npy header");
  return std::max(8 + width + length, NpyHeader::preamble_bytes);
}

NpyHeader parse_npy_header(std::string_view bytes, std::string_view where) {
  NpyHeader header{.data_offset = npy_header_bytes(bytes, where)};
  if (bytes.size() < header.data_offset) fail("{}: the file is cut off in its header", where);
  const auto dictionary = bytes.substr(0, header.data_offset);
  read_npy_type(npy_value(dictionary, "descr", where), header, where);
  const auto order = npy_value(dictionary, "fortran_order", where);
  header.column_major = order.starts_with("True");
  if (!header.column_major && !order.starts_with("False")) {
    fail("{}: the .npy header is damaged: its fortran_order is {}", where, excerpt(order));
  }
  header.shape = read_npy_shape(npy_value(dictionary, "shape", where), where);
  return header;
}

}  // namespace skelkern
