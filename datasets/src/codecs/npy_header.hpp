#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skelkern {

/// What a NumPy `.npy` file says of its array: one of plain numbers or texts.
struct NpyHeader {
  /// Enough of a file for npy_header_bytes.
  static constexpr std::size_t preamble_bytes = 12;

  char kind = 'f';  ///< NumPy's: `f`, `i`, `u` or `b`; `U` or `S` for texts.
  std::size_t item_bytes = 4;
  bool big_endian = false;
  bool column_major = false;  ///< The first axis varies fastest.
  std::vector<std::size_t> shape{};
  std::size_t data_offset = 0;

  /// The product of the shape. Times `item_bytes`, it cannot overflow.
  std::size_t count() const;
  bool is_text() const { return kind == 'U' || kind == 'S'; }
  /// Fails if it holds texts.
  void check_numbers(std::string_view where) const;
  /// Fails unless a file of this size holds the whole array. Call it before allocating.
  void check_size(std::size_t file_bytes, std::string_view where) const;
  /// The first `values.size()` items of `data`, which must hold them, in the order stored.
  void decode(std::string_view data, std::span<float> values) const;
  /// All its items in the order stored, as UTF-8. Numbers keep all their digits.
  std::vector<std::string> texts(std::string_view data) const;
};

/// As NumPy prints it: `(30, 25, 3)`.
std::string shape_text(std::span<const std::size_t> shape);

bool starts_as_npy(std::string_view bytes);

/// Where the header ends and the data starts, for a reader that streams.
std::size_t npy_header_bytes(std::string_view preamble, std::string_view where);

/// `bytes` starts with the header. Pickles and arrays of objects or records are refused with
/// advice, as is a header of over 64 KB or 32 axes. Errors start with `where`.
NpyHeader parse_npy_header(std::string_view bytes, std::string_view where);

}  // namespace skelkern
