#include "formats/ntu/npz_array.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {

NpzArray::NpzArray(const InputFile& file, std::string_view name)
    : where_(fmt::format("{}: {}", file.shown(), name)),
      stream_(archive_read_new(), archive_read_free) {
  archive_read_support_format_zip_seekable(stream_.get());
  const int status =
      file.path.empty()
          ? archive_read_open_memory(stream_.get(), file.bytes.data(), file.bytes.size())
          : archive_read_open_filename(stream_.get(), file.path.c_str(), 1U << 18);
  if (status < ARCHIVE_WARN) {
    fail("{}: not a whole .npz file; it may be cut off. Expected what numpy.savez writes",
         file.shown());
  }
}

std::optional<NpzArray> NpzArray::open(const InputFile& file, std::string_view name) {
  NpzArray array(file, name);
  std::error_code unknown;
  const std::size_t packed =
      file.path.empty() ? file.bytes.size() : std::filesystem::file_size(file.path, unknown);
  archive_entry* entry = nullptr;
  for (int status = 0;
       (status = archive_read_next_header(array.stream_.get(), &entry)) != ARCHIVE_EOF;) {
    if (status < ARCHIVE_WARN) array.fail_to_unpack();
    const char* member = archive_entry_pathname(entry);
    if (member == nullptr || without_extension(member) != name) continue;
    array.read_header(archive_entry_size(entry), unknown ? 0 : packed);
    return array;
  }
  return std::nullopt;
}

void NpzArray::read_header(std::size_t claimed_bytes, std::size_t packed_bytes) {
  check_limit(where_, claimed_bytes, (std::size_t{64} << 20) + limits::unpack_ratio * packed_bytes,
              "bytes unpacked from a file of this size");
  buffer_.resize(NpyHeader::preamble_bytes);
  read_all(buffer_);
  buffer_.resize(npy_header_bytes(buffer_, where_));
  read_all(std::span(buffer_).subspan(NpyHeader::preamble_bytes));
  header_ = parse_npy_header(buffer_, where_);
  header_.check_size(claimed_bytes, where_);
  if (header_.column_major && header_.shape.size() > 1) {
    fail("{}: stored in Fortran order; save numpy.ascontiguousarray of it", where_);
  }
}

void NpzArray::read(std::span<float> values) {
  buffer_.resize(values.size() * header_.item_bytes);
  read_all(buffer_);
  header_.decode(buffer_, values);
}

void NpzArray::finish() {
  buffer_.resize(1);
  if (read_some(buffer_) > 0)
    fail("{}: more data than the shape {} holds", where_, header_.shape_text());
}

// libarchive gives fewer bytes than were asked for only at the end of the member.
std::size_t NpzArray::read_some(std::span<char> bytes) {
  const auto count = archive_read_data(stream_.get(), bytes.data(), bytes.size());
  if (count < 0) fail_to_unpack();
  return count;
}

void NpzArray::read_all(std::span<char> bytes) {
  if (read_some(bytes) < bytes.size())
    fail("{}: the array ends early; the file may be cut off", where_);
}

void NpzArray::fail_to_unpack() const {
  const char* reason = archive_error_string(stream_.get());
  fail("{}: cannot unpack ({}); the file may be damaged or cut off", where_,
       trimmed(reason == nullptr ? "no reason given" : reason));
}

}  // namespace skelkern
