#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "codecs/files/file_buffer.hpp"
#include "codecs/files/input_file.hpp"

namespace skelkern {

class ArchiveFile;

/// An InputFile that keeps its bytes alive.
struct LoadedFile {
  InputFile file{};
  FileBuffer buffer{};
};

/// Reads one file from disk, such as a side table.
LoadedFile load_file(const std::filesystem::path& path, const std::string& encoding = {});

/// The files of a folder tree, of an archive, or one file, in natural order. Hidden files and
/// the litter of file managers are left out.
class Inputs {
 public:
  static constexpr std::size_t whole_file = -1;

  /// `encoding` is that of names and text that are not UTF-8.
  Inputs(const std::filesystem::path& path, std::string encoding);
  Inputs(std::string_view name, std::string_view bytes, std::string encoding);

  std::size_t size() const { return entries_.size(); }
  /// In NFC, or as its bytes if these could not be decoded.
  const std::string& name(std::size_t index) const { return entries_[index].name; }
  /// May be called from several threads at once.
  LoadedFile load(std::size_t index, std::size_t most = whole_file) const;
  /// Loading is quickest in the order of this key.
  std::size_t rank(std::size_t index) const { return entries_[index].rank; }
  /// The file on disk that holds it, which may be an archive.
  std::filesystem::path source(std::size_t index) const;
  bool solid() const;
  bool on_disk(std::size_t index) const { return !memory_ && !entries_[index].archive; }
  /// Replaces each archive in a folder by its members. False if there is none; an error if none
  /// can be opened.
  bool open_archives();

  struct Unopened {
    std::string name{};
    std::string error{};
  };
  const std::vector<Unopened>& damaged_archives() const { return damaged_archives_; }
  /// Links in archives that lead to none of their members.
  const std::vector<std::string>& broken_links() const { return broken_links_; }

  /// Whether one plain file was given, rather than a folder or an archive.
  bool lone() const { return lone_; }
  const std::string& shown() const { return shown_; }
  /// The folder on disk that holds the inputs; empty for bytes in memory.
  const std::filesystem::path& folder() const { return folder_; }
  /// The full path that the names continue.
  const std::string& root() const { return root_; }

 private:
  struct Entry {
    std::string name{};
    std::size_t rank = 0;
    std::shared_ptr<const ArchiveFile> archive{};
    std::size_t position = 0;
    std::string stored{};  // the name on disk, if that differs
  };

  void list_folder(const std::string& prefix, std::vector<std::filesystem::path>& above);
  std::string add_archive(const std::filesystem::path& path, const std::string& prefix);
  std::string decoded(std::string_view path) const;
  void add_file(std::string stored);
  void sort_entries();

  std::vector<Entry> entries_;
  std::vector<Unopened> damaged_archives_;
  std::vector<std::string> broken_links_;
  std::optional<FileBuffer> memory_;
  std::string encoding_;
  std::filesystem::path folder_;
  std::string shown_;
  std::string place_;
  std::string root_;
  bool lone_ = false;
};

}  // namespace skelkern
