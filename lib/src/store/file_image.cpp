#include "store/file_image.hpp"

#include <algorithm>
#include <set>

#include "base/files/pending_file.hpp"
#include "store/checksums.hpp"
#include "store/digest.hpp"
#include "store/hdf5/hdf5.hpp"

namespace skelkern {
namespace {

using hdf5::check;
using hdf5::Handle;

/// Texts have one fixed width: HDF5 keeps those of variable length in a heap that it does not
/// checksum, and trusts what it finds there.
Handle text_type(std::size_t width) {
  Handle type(H5Tcopy(H5T_C_S1));
  check(H5Tset_size(*type, width));
  check(H5Tset_strpad(*type, H5T_STR_NULLPAD));
  check(H5Tset_cset(*type, H5T_CSET_UTF8));
  return type;
}

Handle space_of(const std::vector<std::size_t>& shape) {
  if (shape.empty()) return Handle(H5Screate(H5S_SCALAR));
  const std::vector<hsize_t> lengths(shape.begin(), shape.end());
  return Handle(H5Screate_simple(static_cast<int>(lengths.size()), lengths.data(), nullptr));
}

/// Creation properties with no time stamps, which would make every file different.
Handle timeless(hid_t property_class) {
  Handle properties(H5Pcreate(property_class));
  check(H5Pset_obj_track_times(*properties, false));
  return properties;
}

/// Properties for a group that lists its members in its own header, however many they are.
Handle compact_group(hid_t property_class) {
  Handle properties = timeless(property_class);
  check(H5Pset_link_phase_change(*properties, 65535, 65535));
  return properties;
}

/// Makes HDF5 build its file in `bytes`, which outlives the file.
void build_in(hid_t access, std::string& bytes) {
  H5FD_file_image_callbacks_t callbacks{};
  callbacks.image_realloc = [](void*, std::size_t size, H5FD_file_image_op_t, void* buffer) {
    auto& grown = *static_cast<std::string*>(buffer);
    grown.resize(size);
    return static_cast<void*>(grown.data());
  };
  callbacks.image_free = [](void*, H5FD_file_image_op_t, void*) { return 0; };
  callbacks.udata_copy = [](void* buffer) { return buffer; };
  callbacks.udata_free = [](void*) { return 0; };
  callbacks.udata = &bytes;
  check(H5Pset_fapl_core(access, 1, false));
  check(H5Pset_file_image_callbacks(access, &callbacks));
}

class ImageBuilder {
 public:
  /// `header_room` bytes at the start of the file are set aside for HDF5's own structures.
  ImageBuilder(std::string& bytes, std::size_t header_room) {
    const Handle access(H5Pcreate(H5P_FILE_ACCESS));
    build_in(*access, bytes);
    // The format of HDF5 1.8 is the oldest in which every header has a checksum.
    check(H5Pset_libver_bounds(*access, H5F_LIBVER_V18, H5F_LIBVER_V18));
    check(H5Pset_meta_block_size(*access, header_room));
    check(H5Pset_small_data_block_size(*access, 0));
    file_ = Handle(H5Fcreate(hdf5::memory_file_name().c_str(), H5F_ACC_TRUNC,
                             *compact_group(H5P_FILE_CREATE), *access));
  }

  void attribute(const char* name, hid_t type, const void* value) const {
    const Handle attribute(H5Acreate2(*file_, name, type, *space_of({}), H5P_DEFAULT, H5P_DEFAULT));
    check(H5Awrite(*attribute, type, value));
  }

  void put(const std::string& name, const std::string& text) { put_texts(name, {text}, {}); }
  void put(const std::string& name, const Record::Texts& texts) {
    put_texts(name, texts, {texts.size()});
  }
  template <class T>
  void put(const std::string& name, const Array<T>& array) {
    std::size_t count = 1;
    for (const std::size_t length : array.shape) count *= length;
    if (count != array.values.size()) fail("`{}` does not have the shape that it claims", name);
    put_values(name, hdf5::native_type<T>(), array.shape, array.values.data());
  }

  /// Gives the table its place in the file, and writes nothing there.
  void reserve(const TableShape& table, FileImage& image) {
    hid_t type = H5T_NATIVE_INT64;
    if (table.type == Number::float32) type = H5T_NATIVE_FLOAT;
    if (table.type == Number::float64) type = H5T_NATIVE_DOUBLE;
    const Handle dataset = create(table.name, type, table.shape);
    const std::size_t bytes = H5Dget_storage_size(*dataset);
    image.table_offsets.push_back(bytes == 0 ? 0 : H5Dget_offset(*dataset));
    image.size = std::max(image.size, image.table_offsets.back() + bytes);
  }

 private:
  Handle create(const std::string& name, hid_t type, const std::vector<std::size_t>& shape) {
    for (auto end = name.find('/'); end != std::string::npos; end = name.find('/', end + 1)) {
      const auto [group, is_new] = groups_.insert(name.substr(0, end));
      if (!is_new) continue;
      const Handle created(H5Gcreate2(*file_, group->c_str(), H5P_DEFAULT,
                                      *compact_group(H5P_GROUP_CREATE), H5P_DEFAULT));
    }
    const Handle properties = timeless(H5P_DATASET_CREATE);
    check(H5Pset_alloc_time(*properties, H5D_ALLOC_TIME_EARLY));
    check(H5Pset_fill_time(*properties, H5D_FILL_TIME_NEVER));
    return Handle(H5Dcreate2(*file_, name.c_str(), type, *space_of(shape), H5P_DEFAULT, *properties,
                             H5P_DEFAULT));
  }

  void put_values(const std::string& name, hid_t type, const std::vector<std::size_t>& shape,
                  const void* values) {
    const Handle dataset = create(name, type, shape);
    if (H5Dget_storage_size(*dataset) == 0) return;
    check(H5Dwrite(*dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
  }

  void put_texts(const std::string& name, const Record::Texts& texts,
                 const std::vector<std::size_t>& shape) {
    std::size_t width = 1;
    for (const auto& text : texts) width = std::max(width, text.size());
    std::string padded(texts.size() * width, '\0');
    for (std::size_t i = 0; i < texts.size(); ++i) texts[i].copy(&padded[i * width], width);
    put_values(name, *text_type(width), shape, padded.data());
  }

  Handle file_;
  std::set<std::string> groups_;
};

}  // namespace

FileImage lay_out(std::optional<FileKind> kind, const Record& record,
                  const std::vector<TableShape>& tables, std::size_t clips) {
  // A header that came after a table would draw the whole table into memory. One takes about 330
  // bytes with its name, and a group's about half as much.
  const std::size_t objects = record.entries().size() + tables.size();
  const std::size_t header_room = tables.empty() ? 0 : 2048 + 512 * objects;
  FileImage image;
  {
    const hdf5::Lock lock;
    ImageBuilder builder(image.head, header_room);
    const std::string_view name = kind ? kind_attribute(*kind) : "other";
    builder.attribute("kind", *text_type(name.size()), name.data());
    builder.attribute("format_version", H5T_NATIVE_INT, &format_version);
    for (const auto& entry : record.entries()) {
      std::visit([&](const auto& value) { builder.put(entry.first, value); }, entry.second);
    }
    for (const auto& table : tables) builder.reserve(table, image);
  }
  image.checksums_offset = image.size = std::max(image.size, image.head.size());
  if (tables.empty()) return image;
  image.record_checksum = Digest().add(record).value();
  image.size += checksum_bytes(clips);
  return image;
}

void write_head(const FileImage& image, const RawFile& file, std::string_view mark) {
  const std::string marked = mark.empty() ? "" : std::string(mark) + image.head.substr(mark.size());
  file.write(0, std::span(mark.empty() ? image.head : marked));
  if (image.size == image.checksums_offset) return;
  file.write(image.checksums_offset, std::span(&image.record_checksum, 1));
}

void write_whole(const FileImage& image, const std::filesystem::path& file,
                 const std::function<void(const RawFile&)>& fill_tables) {
  PendingFile pending(file);
  const RawFile output(pending.temporary_path(), file.string());
  output.reserve(image.size);
  write_head(image, output);
  if (fill_tables) fill_tables(output);
  pending.commit();
}

}  // namespace skelkern
