#include "store/file_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <utility>

namespace skelkern {
namespace {

constexpr std::string_view hdf5_signature = "\x89HDF\r\n\x1a\n";
// Datasets may claim this many times the file's size, which leaves room for compression.
constexpr std::size_t most_expansion = 64;
constexpr std::size_t most_objects = 10000;
constexpr int deepest_group = 16;

std::string first_bytes(std::ifstream& stream) {
  std::string bytes(hdf5_signature.size(), '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  bytes.resize(stream.gcount());
  return bytes;
}

void expect_signature(std::string_view bytes, const std::string& name) {
  if (bytes.empty()) fail("{}: the file is empty; expected an HDF5 file", name);
  if (!bytes.starts_with(hdf5_signature)) fail("{}: expected an HDF5 file made by skelkern", name);
}

std::string_view in_words(FileKind kind) {
  if (kind == FileKind::clips) return "a clip file (of converted or synthesised clips)";
  if (kind == FileKind::features) return "a feature file (of extracted descriptors)";
  return "a model (from training)";
}

struct Link {
  std::string name{};
  bool hard = false;
};

std::vector<Link> links_in(hid_t group) {
  std::vector<Link> links;
  const auto note = [](hid_t, const char* name, const H5L_info_t* link, void* found) {
    auto& list = *static_cast<std::vector<Link>*>(found);
    list.push_back({name, link->type == H5L_TYPE_HARD});
    return list.size() > most_objects ? 1 : 0;
  };
  hdf5::check(H5Literate(group, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, note, &links));
  return links;
}

}  // namespace

FileReader::FileReader(const std::filesystem::path& file) : name_(file.string()), on_disk_(true) {
  std::error_code error;
  const auto status = std::filesystem::status(file, error);
  if (error) fail("{}: cannot read: {}", name_, error.message());
  if (!is_regular_file(status)) fail("{}: not a regular file; expected an HDF5 file", name_);
  std::ifstream stream(file, std::ios::binary);
  if (!stream) fail("{}: cannot read: {}", name_, std::generic_category().message(errno));
  expect_signature(first_bytes(stream), name_);
  size_ = std::filesystem::file_size(file);
  allowance_ = size_ * most_expansion;

  const hdf5::Lock lock;
  const hdf5::Handle access(H5Pcreate(H5P_FILE_ACCESS));
  // Our files never change once they have their name, and cluster file systems often lack locks.
  hdf5::check(H5Pset_file_locking(*access, false, true));
  hdf5::check(H5Pset_sieve_buf_size(*access, 0));
  file_ = checked([&] { return hdf5::Handle(H5Fopen(file.c_str(), H5F_ACC_RDONLY, *access)); });
}

FileReader::FileReader(std::string_view bytes, std::string name)
    : name_(std::move(name)), allowance_(bytes.size() * most_expansion), size_(bytes.size()) {
  expect_signature(bytes, name_);
  const hdf5::Lock lock;
  const hdf5::Handle access(H5Pcreate(H5P_FILE_ACCESS));
  hdf5::check(H5Pset_fapl_core(*access, 1, false));
  std::string copy(bytes);  // HDF5 asks for a buffer that it may write to
  hdf5::check(H5Pset_file_image(*access, copy.data(), copy.size()));
  file_ = checked([&] {
    return hdf5::Handle(H5Fopen(hdf5::memory_file_name().c_str(), H5F_ACC_RDONLY, *access));
  });
}

std::optional<FileKind> FileReader::kind() const {
  const hdf5::Lock lock;
  const std::string stated = checked([&] { return hdf5::text_attribute(*file_, "kind"); });
  for (const FileKind kind : {FileKind::clips, FileKind::features, FileKind::model}) {
    if (stated == kind_attribute(kind)) return kind;
  }
  return std::nullopt;
}

void FileReader::expect_kind(FileKind expected) const {
  const hdf5::Lock lock;
  const auto found = kind();
  if (found != expected) {
    fail("{}: this is {}; expected {}", name_,
         found ? in_words(*found) : "an HDF5 file whose `kind` is none of skelkern's",
         in_words(expected));
  }
  const auto version = checked([&] {
    const auto stated = hdf5::integer_attribute(*file_, "format_version");
    if (stated < 1) fail("it states no `format_version`");
    return stated;
  });
  if (version > format_version) {
    fail(
        "{}: {} format version {} is newer than this skelkern, which reads up to version {}; "
        "upgrade skelkern",
        name_, kind_attribute(expected), version, format_version);
  }
}

Record FileReader::load(FileKind expected, const std::vector<std::string>& tables) {
  const hdf5::Lock lock;
  expect_kind(expected);
  return checked([&] {
    visit_group(*file_, "", 0, false, [&](hid_t dataset, const std::string& name) {
      datasets_.try_emplace(name, hdf5::Handle(H5Oopen(dataset, ".", H5P_DEFAULT)), name,
                            allowance_);
    });
    Record record;
    for (const auto& [name, dataset] : datasets_) {
      if (std::count(tables.begin(), tables.end(), name) == 0) record.put(name, dataset.read_all());
    }
    return record;
  });
}

void FileReader::each_dataset(const DatasetVisitor& visit) {
  const hdf5::Lock lock;
  checked([&] { visit_group(*file_, "", 0, true, visit); });
}

const hdf5::Dataset& FileReader::table(const std::string& name) const {
  const auto found = datasets_.find(name);
  if (found == datasets_.end()) fail("`{}` is missing", name);
  return found->second;
}

void FileReader::expect(const TableShape& wanted) const {
  const hdf5::Dataset& found = table(wanted.name);
  if (wanted.type == Number::int64 ? !found.holds_integers() : !found.holds_floats()) {
    fail("`{}` has the wrong type", wanted.name);
  }
  if (found.shape() != wanted.shape) {
    fail("`{}` has shape ({}); expected ({})", wanted.name, fmt::join(found.shape(), ", "),
         fmt::join(wanted.shape, ", "));
  }
}

std::vector<std::uint64_t> FileReader::words_past_end(std::size_t count) const {
  const hdf5::Lock lock;
  const std::size_t end = hdf5::check(H5Fget_file_image(*file_, nullptr, 0));
  if (!on_disk_ || size_ <= end) return {};
  std::vector<std::uint64_t> words(count);
  const auto bytes = static_cast<std::streamsize>(count * sizeof(std::uint64_t));
  if (std::cmp_not_equal(size_ - end, bytes)) {
    fail("it ends in {} bytes of checksums; expected {}", size_ - end, bytes);
  }
  std::ifstream stream(name_, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(end));
  if (!stream.read(reinterpret_cast<char*>(words.data()), bytes)) fail("cannot read its checksums");
  return words;
}

// NOLINTNEXTLINE(misc-no-recursion): groups nest, to a bounded depth
void FileReader::visit_group(hid_t group, const std::string& prefix, int depth, bool may_link,
                             const DatasetVisitor& visit) {
  if (depth > deepest_group) fail("its groups nest more than {} deep", deepest_group);
  for (const Link& link : links_in(group)) {
    const std::string name = prefix + link.name;
    if (++objects_ > most_objects) fail("it has more than {} entries", most_objects);
    if (!link.hard || link.name.find('/') != std::string::npos) {
      if (may_link) continue;
      fail("`{}` is a link to somewhere else", name);
    }
    const hdf5::Handle object(H5Oopen(group, link.name.c_str(), H5P_DEFAULT));
    const H5I_type_t type = H5Iget_type(*object);
    if (type == H5I_GROUP) {
      visit_group(*object, name + '/', depth + 1, may_link, visit);
    } else if (type == H5I_DATASET) {
      visit(*object, name);
    }
  }
}

std::optional<FileKind> file_kind(const std::filesystem::path& file) {
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(file, unknown)) return std::nullopt;
  std::ifstream stream(file, std::ios::binary);
  if (first_bytes(stream) != hdf5_signature) return std::nullopt;
  return FileReader(file).kind();
}

}  // namespace skelkern
