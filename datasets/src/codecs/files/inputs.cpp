#include "codecs/files/inputs.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codecs/files/archive_file.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

namespace fs = std::filesystem;

bool is_litter(std::string_view name) {
  return name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX" ||
         name == "__pycache__" || has_shape(name, "thumbs.db") || has_shape(name, "desktop.ini");
}

bool lies_in_litter(const ArchiveMember& member) {
  return std::ranges::any_of(split(member.name, '/'), is_litter);
}

std::string drain_pipe(const fs::path& path) {
  std::ifstream pipe(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1U << 14> block{};
  while (pipe.read(block.data(), block.size()).gcount() > 0) {
    bytes.append(block.data(), pipe.gcount());
    check_limit(path.string(), bytes.size(), limits::member_bytes, "bytes from a pipe");
  }
  return bytes;
}

fs::file_type readable_type(const fs::path& path) {
  std::error_code problem;
  const auto type = fs::status(path, problem).type();
  if (problem) fail("{}: cannot read: {}", path.string(), problem.message());
  if (type != fs::file_type::directory && type != fs::file_type::regular &&
      type != fs::file_type::fifo) {
    fail("{}: cannot read: it is not a file or a folder", path.string());
  }
  return type;
}

std::string with_slash(std::string folder) {
  if (!folder.empty() && !folder.ends_with('/')) folder += '/';
  return folder;
}

}  // namespace

LoadedFile load_file(const fs::path& path, const std::string& encoding) {
  if (readable_type(path) == fs::file_type::directory) {
    fail("{}: this is a folder; expected a file", path.string());
  }
  const FileBuffer buffer = fs::is_fifo(path) ? FileBuffer(drain_pipe(path))
                                              : FileBuffer(path, path.string(), Inputs::whole_file);
  return {{.name = path.string(), .bytes = buffer.bytes(), .path = path, .encoding = encoding},
          buffer};
}

Inputs::Inputs(const fs::path& path, std::string encoding)
    : encoding_(std::move(encoding)), shown_(path.string()) {
  const auto type = readable_type(path);
  const fs::path folder = type == fs::file_type::directory ? path : path.parent_path();
  folder_ = folder.empty() ? "." : folder;
  place_ = with_slash(folder.string());
  root_ = with_slash(decoded(fs::absolute(folder_).lexically_normal().string()));
  if (type == fs::file_type::directory) {
    std::vector<fs::path> above;
    list_folder("", above);
  } else if (type == fs::file_type::regular && is_archive_name(shown_)) {
    const auto top = add_archive(path, "");
    place_ = shown_ + ": " + top;
    root_ += top.empty() ? decoded(path.stem().string()) + '/' : top;
  } else {
    lone_ = true;
    add_file(path.filename().string());
    if (type == fs::file_type::fifo) memory_.emplace(drain_pipe(path));
  }
  sort_entries();
}

Inputs::Inputs(std::string_view name, std::string_view bytes, std::string encoding)
    : entries_{{.name = std::string(name)}},
      memory_(std::string(bytes)),
      encoding_(std::move(encoding)),
      shown_(name),
      lone_(true) {}

// Name by name, since a folder that was unpacked from an old archive may lie in a newer one.
std::string Inputs::decoded(std::string_view path) const {
  std::vector<std::string> names;
  for (const auto name : split(path, '/'))
    names.push_back(composed(as_utf8(name, encoding_).value_or(std::string(name))));
  return joined(names, "/");
}

void Inputs::add_file(std::string stored) {
  Entry& entry = entries_.emplace_back(Entry{.name = decoded(stored)});
  if (entry.name != stored) entry.stored = std::move(stored);
}

fs::path Inputs::source(std::size_t index) const {
  const Entry& entry = entries_[index];
  if (entry.archive) return entry.archive->path();
  return folder_ / (entry.stored.empty() ? entry.name : entry.stored);
}

void Inputs::list_folder(const std::string& prefix, std::vector<fs::path>& above) {
  std::error_code problem;
  const auto folder = fs::canonical(folder_ / prefix, problem);
  if (std::find(above.begin(), above.end(), folder) != above.end()) return;  // a loop of links
  above.push_back(folder);
  check_limit(shown_, above.size(), limits::nesting, "folders within one another");
  for (fs::directory_iterator item(folder, problem), end; !problem && item != end;
       item.increment(problem)) {
    const auto name = base_name(item->path().native());
    if (is_litter(name)) continue;
    std::error_code dangling;
    if (item->is_directory(dangling)) {
      list_folder(prefix + std::string(name) + '/', above);
    } else if (item->is_regular_file(dangling) || dangling) {
      add_file(prefix + std::string(name));
      check_limit(shown_, entries_.size(), limits::files, "files");
    }
  }
  if (problem) fail("{}{}: cannot list: {}", place_, prefix, problem.message());
  above.pop_back();
}

// An archive of one folder reads as that folder, whose name is returned.
std::string Inputs::add_archive(const fs::path& path, const std::string& prefix) {
  const auto archive = std::make_shared<const ArchiveFile>(path, encoding_);
  auto members = archive->members();
  std::erase_if(members, lies_in_litter);
  std::string top = members.empty() ? "" : members[0].name.substr(0, members[0].name.find('/') + 1);
  for (const auto& member : members) {
    if (!member.name.starts_with(top)) top.clear();
  }
  for (const auto& member : members) {
    auto name = prefix + composed(member.name.substr(top.size()));
    if (member.target.empty()) {
      entries_.push_back({std::move(name), entries_.size() + 1, archive, member.position});
    } else {
      broken_links_.push_back(std::move(name));
    }
  }
  return composed(top);
}

bool Inputs::open_archives() {
  const auto packed = [](const Entry& entry) {
    return !entry.archive && is_archive_name(entry.name);
  };
  if (lone_ || std::none_of(entries_.begin(), entries_.end(), packed)) return false;
  for (std::size_t index = 0, listed = entries_.size(); index < listed; ++index) {
    const Entry entry = entries_[index];
    if (!packed(entry)) continue;
    try {
      add_archive(source(index), with_slash(std::string(folder_of(entry.name))));
    } catch (const Error& error) {
      damaged_archives_.push_back({entry.name, error.what()});
    }
  }
  if (std::erase_if(entries_, packed) == damaged_archives_.size())
    throw Error(damaged_archives_.front().error);
  sort_entries();
  return true;
}

void Inputs::sort_entries() { std::ranges::stable_sort(entries_, natural_less, &Entry::name); }

bool Inputs::solid() const {
  return std::ranges::any_of(
      entries_, [](const Entry& entry) { return entry.archive && entry.archive->solid(); });
}

LoadedFile Inputs::load(std::size_t index, std::size_t most) const {
  const Entry& entry = entries_[index];
  LoadedFile loaded{.file = {.name = entry.name, .place = place_, .encoding = encoding_}};
  if (memory_) {
    loaded.buffer = *memory_;
  } else if (entry.archive) {
    loaded.buffer = entry.archive->load(entry.position, loaded.file.shown(), most);
  } else {
    loaded.file.path = source(index);
    loaded.buffer = FileBuffer(loaded.file.path, loaded.file.shown(), most);
  }
  loaded.file.bytes = loaded.buffer.bytes().substr(0, most);
  return loaded;
}

}  // namespace skelkern
