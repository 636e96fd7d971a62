#include "formats/arrays/npz_array.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

std::size_t most_unpacked_from(const InputFile& file) {
  std::error_code unknown;
  const std::size_t packed =
      file.path.empty() ? file.bytes.size() : std::filesystem::file_size(file.path, unknown);
  return (std::size_t{64} << 20) + limits::unpack_ratio * (unknown ? 0 : packed);
}

std::string npz_member_name(archive_entry* entry) {
  const char* name = archive_entry_pathname(entry);
  return std::string(without_extension(name == nullptr ? "" : name));
}

}  // namespace

NpzArray::NpzArray(const InputFile& file, std::string where)
    : where_(std::move(where)), stream_(archive_read_new(), archive_read_free) {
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

archive_entry* NpzArray::next_member() {
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(stream_.get(), &entry);
  if (status < ARCHIVE_WARN) fail_to_unpack();
  return status == ARCHIVE_EOF ? nullptr : entry;
}

std::optional<NpzArray> NpzArray::open(const InputFile& file, std::string_view name) {
  NpzArray array(file, fmt::format("{}: {}", file.shown(), name));
  while (archive_entry* entry = array.next_member()) {
    if (npz_member_name(entry) != name) continue;
    array.read_header(archive_entry_size(entry), most_unpacked_from(file));
    return array;
  }
  return std::nullopt;
}

std::vector<NpzArray::Member> NpzArray::unpack_all(const InputFile& file) {
  NpzArray zip(file, file.shown());
  const std::size_t most = std::min(most_unpacked_from(file), limits::member_bytes);
  std::vector<Member> members;
  std::size_t total = 0;
  while (archive_entry* entry = zip.next_member()) {
    const auto size = static_cast<std::size_t>(archive_entry_size(entry));
    check_limit(zip.where_, total += std::min(size, most + 1), most,
                "bytes or more unpacked from a file of this size");
    auto& bytes = members.emplace_back(Member{npz_member_name(entry), std::string(size, 0)}).bytes;
    zip.read_all(bytes);
    zip.finish();
  }
  return members;
}

void NpzArray::read_header(std::size_t claimed_bytes, std::size_t most_bytes) {
  check_limit(where_, claimed_bytes, most_bytes, "bytes unpacked from a file of this size");
  buffer_.resize(NpyHeader::preamble_bytes);
  read_all(buffer_);
  buffer_.resize(npy_header_bytes(buffer_, where_));
  read_all(std::span(buffer_).subspan(NpyHeader::preamble_bytes));
  header_ = parse_npy_header(buffer_, where_);
  header_.check_numbers(where_);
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
  if (read_some(buffer_) > 0) fail("{}: more data than its header gives", where_);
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
