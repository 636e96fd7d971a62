#include "codecs/files/archive_file.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <clocale>
#include <optional>
#include <utility>

#include <zlib.h>
#include "base/fail.hpp"
#include "base/unicode.hpp"
#include "codecs/files/input_file.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

constexpr std::size_t archive_block = 1U << 16;

bool is_compressed_name(std::string_view name) {
  const auto extension = extension_of(name);
  return extension == "gz" || extension == "bz2" || extension == "xz" || extension == "zst";
}

bool is_padding(std::string_view bytes) {
  return bytes.find_first_not_of('\0') == std::string_view::npos;
}

std::string member_path(const char* stored) {
  std::string name = stored == nullptr ? "?" : stored;
  std::replace(name.begin(), name.end(), '\\', '/');
  while (name.starts_with("./") || name.starts_with('/')) name.erase(0, name.find('/') + 1);
  return name;
}

// A zip's names are in code page 437 unless flagged as UTF-8, but Windows writes the user's own
// page there. So 437 holds only for the letters that it shares with the other Latin pages (850, 852
// and 857), and only as a few among plain ones, since other scripts use the same bytes.
bool is_surely_cp437(const ArchiveMember& member) {
  constexpr std::string_view shared =
      "\x80\x81\x82\x83\x84\x87\x89\x8c\x8e\x90\x93\x94\x99\x9a\xa0\xa1\xa2\xa3\xe1";
  int lead = 0;  // of plain letters over accented ones, within a word
  for (const char byte : member.name + '/') {
    const bool plain = (byte & 0x80) == 0;
    if (plain ? std::isalpha(byte) != 0 : shared.find(byte) != std::string_view::npos) {
      lead += plain ? 1 : -2;
    } else if (!plain || std::exchange(lead, 0) < 0) {
      return is_utf8(member.name);
    }
  }
  return true;
}

std::string all_names(const std::vector<ArchiveMember>& members) {
  std::string names;
  for (const auto& member : members) names += member.name + '/';
  return names;
}

// libarchive turns names into the thread's locale, and loses those that the "C" locale lacks.
class Utf8Locale {
 public:
  Utf8Locale() {
    static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(before_); }

 private:
  locale_t before_;
};

}  // namespace

// One pass through the archive.
class ArchiveFile::Cursor {
 public:
  enum class View { members, stream };

  explicit Cursor(const std::filesystem::path& path, const std::string& encoding = {},
                  View view = View::members)
      : shown_(path.string()), stream_(archive_read_new(), archive_read_free) {
    std::error_code unknown;
    const std::size_t packed = std::filesystem::file_size(path, unknown);
    allowance_ = (std::size_t{64} << 20) + (unknown ? 0 : packed * limits::unpack_ratio);
    const Utf8Locale locale;
    for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                               archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
      support(stream_.get());
    }
    for (const auto support :
         {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
          archive_read_support_format_rar, archive_read_support_format_rar5,
          archive_read_support_format_7zip}) {
      if (view == View::members) support(stream_.get());
    }
    if (view == View::stream || is_compressed_name(shown_))
      archive_read_support_format_raw(stream_.get());
    if (view == View::members)  // a header of zeros must not pass for the end
      archive_read_set_format_option(stream_.get(), "tar", "read_concatenated_archives", "1");
    if (!encoding.empty())
      archive_read_set_format_option(stream_.get(), nullptr, "hdrcharset", encoding.c_str());
    check(archive_read_open_filename(stream_.get(), path.c_str(), archive_block), shown_);
  }

  std::size_t passed() const { return passed_; }
  int format() const { return archive_format(stream_.get()) & ARCHIVE_FORMAT_BASE_MASK; }
  int filter() const { return archive_filter_code(stream_.get(), 0); }

  bool next() {
    const Utf8Locale locale;
    const bool in_tar = passed_ > 0 && format() == ARCHIVE_FORMAT_TAR;
    if (in_tar) check(archive_read_data_skip(stream_.get()), shown_);
    const auto before = archive_filter_bytes(stream_.get(), 0);
    const int status = archive_read_next_header(stream_.get(), &entry_);
    if (status == ARCHIVE_EOF && in_tar && archive_filter_bytes(stream_.get(), 0) == before)
      fail_to_unpack(shown_, "it has no end mark");
    if (status == ARCHIVE_EOF) return false;
    check(status, shown_);
    check_limit(shown_, ++passed_, limits::files, "files");
    const auto claimed =
        static_cast<std::size_t>(std::max<la_int64_t>(archive_entry_size(entry_), 0));
    check_ratio(claimed);
    check_ratio(claimed_ += claimed);
    return true;
  }

  // Nothing for a folder or a device.
  std::optional<ArchiveMember> member() const {
    if (format() == ARCHIVE_FORMAT_RAW)
      return {{std::string(without_extension(base_name(shown_)))}};
    const Utf8Locale locale;
    ArchiveMember found{member_path(archive_entry_pathname(entry_)), passed_ - 1,
                        static_cast<std::size_t>(archive_entry_size(entry_))};
    if (const char* twin = archive_entry_hardlink(entry_)) {
      found.target = member_path(twin);
    } else if (const char* link = archive_entry_symlink(entry_)) {
      found.target = (std::filesystem::path(folder_of(found.name)) / link).lexically_normal();
      if (found.target.size() > 1 && found.target.ends_with('/')) found.target.pop_back();
    } else if (archive_entry_filetype(entry_) != AE_IFREG) {
      return std::nullopt;
    }
    return found;
  }

  // A compressor's checksum comes after the end of a tar file, where no reader of members goes.
  void drain() {
    next();
    for (la_ssize_t count = 1; count != 0; check_ratio(unpacked_ += count)) {
      count = archive_read_data(stream_.get(), block_.data(), block_.size());
      if (count < 0) check(ARCHIVE_FATAL, shown_);
    }
    const FileBuffer file(shown_, shown_, -1);
    const auto used = static_cast<std::size_t>(archive_filter_bytes(stream_.get(), -1));
    if (!is_padding(file.bytes().substr(std::min(used, file.bytes().size()))))
      fail_to_unpack(shown_, "a part of it cannot be read");
  }

  // libarchive passes over gzip's checksum, so zlib reads the stream, one member after another.
  void drain_gzip() {
    const FileBuffer file(shown_, shown_, -1);
    std::string_view rest = file.bytes();
    z_stream stream{};
    if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_streamp)> owner(&stream, inflateEnd);
    for (int status = Z_OK; status != Z_STREAM_END || !is_padding(rest);) {
      if (status == Z_STREAM_END) inflateReset(&stream);
      const auto offered = static_cast<uInt>(std::min(rest.size(), archive_block));
      stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(rest.data()));
      stream.avail_in = offered;
      stream.next_out = reinterpret_cast<Bytef*>(block_.data());
      stream.avail_out = archive_block;
      status = inflate(&stream, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END)
        fail_to_unpack(shown_, stream.msg == nullptr ? "it ends early" : stream.msg);
      rest.remove_prefix(offered - stream.avail_in);
      check_ratio(unpacked_ += archive_block - stream.avail_out);
    }
  }

  void check_ratio(std::size_t bytes) const {
    if (bytes <= allowance_) return;
    fail(
        "{}: unpacks to over {} bytes; the limit is {} times an archive's size. If it is sound, "
        "unpack it first",
        shown_, allowance_, limits::unpack_ratio);
  }

  // A large member goes to a scratch file, so that memory stays flat.
  FileBuffer unpack(const std::string& shown, std::size_t most) {
    if (const auto claimed = archive_entry_size(entry_); claimed > 0) check_size(claimed, shown);
    std::string bytes;
    std::optional<ScratchFile> overflow;
    std::size_t written = 0;
    const auto spill = [&] {
      if (!overflow) overflow.emplace();
      overflow->write(std::as_bytes(std::span(bytes)), written);
      written += bytes.size();
      bytes.clear();
    };
    while (written + bytes.size() < most) {
      const auto count = archive_read_data(stream_.get(), block_.data(), block_.size());
      if (count < 0) check(ARCHIVE_FATAL, shown);  // a wrong checksum is only a warning
      if (count == 0) break;
      bytes.append(block_.data(), count);
      check_ratio(unpacked_ += count);
      check_size(written + bytes.size(), shown);
      if (bytes.size() + archive_block > FileBuffer::largest_copy) spill();
    }
    if (!overflow) return FileBuffer(std::move(bytes));
    spill();
    return {overflow->handle(), written, shown};
  }

 private:
  void check(int status, const std::string& shown) const {
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN) return;  // a "retry" would lose a member
    const char* reason = archive_error_string(stream_.get());
    fail_to_unpack(shown, trimmed(reason == nullptr ? "no reason given" : reason));
  }

  [[noreturn]] static void fail_to_unpack(const std::string& shown, std::string_view reason) {
    fail("{}: cannot unpack ({}); the archive may be damaged or cut off", shown, reason);
  }

  static void check_size(std::size_t bytes, const std::string& shown) {
    check_limit(shown, bytes, limits::member_bytes, "bytes in one file of an archive");
  }
  std::string shown_;
  std::unique_ptr<archive, int (*)(archive*)> stream_;
  archive_entry* entry_ = nullptr;
  std::size_t passed_ = 0;
  std::size_t allowance_ = 0;
  std::size_t claimed_ = 0;
  std::size_t unpacked_ = 0;
  std::array<char, archive_block> block_{};
};

bool is_archive_name(std::string_view name) {
  const auto extension = extension_of(name);
  return is_compressed_name(name) || extension == "zip" || extension == "tar" ||
         extension == "tgz" || extension == "rar" || extension == "7z";
}

ArchiveFile::ArchiveFile(std::filesystem::path path, const std::string& encoding)
    : path_(std::move(path)) {
  Cursor whole(path_, {}, Cursor::View::stream);
  if (whole.filter() == ARCHIVE_FILTER_GZIP) {
    whole.drain_gzip();
  } else if (whole.filter() != ARCHIVE_FILTER_NONE) {
    whole.drain();
  }
  auto listed = list({});
  const std::string names = all_names(listed);
  const bool is_cp437 = !solid_ && !is_utf8(names) && std::ranges::all_of(listed, is_surely_cp437);
  if ((!encoding.empty() && keeps_ascii(encoding)) || is_cp437) {
    auto decoded = list(encoding.empty() ? "CP437" : encoding);
    const bool whole = std::ranges::count(decoded, "?", &ArchiveMember::name) == 0;
    if (!whole && !is_utf8(names)) fail_to_decode(path_.string(), "a name in it", encoding);
    if (whole && !stays_utf8(names, all_names(decoded))) listed = std::move(decoded);
  }
  members_ = as_unpacked(listed, path_.string());
  std::size_t bytes = 0;
  for (const auto& member : members_) whole.check_ratio(bytes += member.bytes);
}

std::vector<ArchiveMember> ArchiveFile::list(const std::string& encoding) {
  std::vector<ArchiveMember> listed;
  for (Cursor cursor(path_, encoding); cursor.next();) {
    if (auto member = cursor.member()) listed.push_back(std::move(*member));
    solid_ = cursor.format() != ARCHIVE_FORMAT_ZIP;
    if (cursor.format() == ARCHIVE_FORMAT_RAW) break;
  }
  return listed;
}

ArchiveFile::~ArchiveFile() = default;

// Each thread in effect keeps a cursor of its own, and so unpacks in parallel with the others.
std::unique_ptr<ArchiveFile::Cursor> ArchiveFile::cursor_before(std::size_t position) const {
  std::unique_lock lock(mutex_);
  std::ranges::sort(idle_, std::greater(), &Cursor::passed);
  const auto nearest = std::ranges::lower_bound(idle_, position, std::greater(), &Cursor::passed);
  if (nearest != idle_.end()) {
    auto cursor = std::move(*nearest);
    idle_.erase(nearest);
    return cursor;
  }
  if (!idle_.empty()) idle_.erase(idle_.begin());
  lock.unlock();
  return std::make_unique<Cursor>(path_);
}

FileBuffer ArchiveFile::load(std::size_t position, const std::string& shown,
                             std::size_t most) const {
  auto cursor = cursor_before(position);
  while (cursor->passed() <= position) {
    if (!cursor->next()) fail("{}: the archive changed while it was read", shown);
  }
  auto buffer = cursor->unpack(shown, most);
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(cursor));
  return buffer;
}

}  // namespace skelkern
