#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "codecs/files/input_file.hpp"
#include "codecs/npy_header.hpp"

struct archive;
struct archive_entry;

namespace skelkern {

/// One array of a NumPy `.npz` file, compressed or not, read from start to end in pieces.
class NpzArray {
 public:
  /// Empty if the file has no array of that name. The file must outlive the result.
  static std::optional<NpzArray> open(const InputFile& file, std::string_view name);

  struct Member {
    std::string name{};
    std::string bytes{};  ///< As in a `.npy` file.
  };
  /// Every array at once, up to 1 GiB in all.
  static std::vector<Member> unpack_all(const InputFile& file);

  const NpyHeader& header() const { return header_; }
  /// `file: name`, for messages.
  const std::string& where() const { return where_; }
  /// The next values, in the order stored.
  void read(std::span<float> values);
  /// Reads to the end, where the checksum is tested.
  void finish();

 private:
  NpzArray(const InputFile& file, std::string where);
  archive_entry* next_member();
  void read_header(std::size_t claimed_bytes, std::size_t most_bytes);
  std::size_t read_some(std::span<char> bytes);
  void read_all(std::span<char> bytes);
  [[noreturn]] void fail_to_unpack() const;

  std::string where_;
  std::unique_ptr<archive, int (*)(archive*)> stream_;
  NpyHeader header_{};
  std::string buffer_{};
};

}  // namespace skelkern
