#include "store/hdf5/dataset.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <memory>

namespace skelkern::hdf5 {
namespace {

/// Texts of fixed or variable length. `read(type, buffer)` fetches all `count` of them.
template <class Read>
Record::Texts texts_of_type(hid_t type, std::size_t count, const Read& read) {
  Record::Texts texts(count);
  if (count == 0) return texts;
  if (check(H5Tis_variable_str(type)) > 0) {
    std::vector<char*> pointers(count);
    check(read(type, pointers.data()));
    for (std::size_t i = 0; i < count; ++i) {
      const std::unique_ptr<char, herr_t (*)(void*)> text(pointers[i], H5free_memory);
      if (text) texts[i] = text.get();
    }
    return texts;
  }
  const std::size_t width = H5Tget_size(type);
  const Handle null_padded(H5Tcopy(type));
  check(H5Tset_strpad(*null_padded, H5T_STR_NULLPAD));
  std::string padded(count * width, '\0');
  check(read(*null_padded, padded.data()));
  for (std::size_t i = 0; i < count; ++i) {
    texts[i].assign(&padded[i * width], strnlen(&padded[i * width], width));
  }
  return texts;
}

/// HDF5 converts between any two descriptions of a number, and trusts a damaged one.
bool is_standard_number(hid_t type) {
  for (const hid_t standard :
       {H5T_IEEE_F32LE, H5T_IEEE_F64LE, H5T_STD_I32LE, H5T_STD_I64LE, H5T_STD_I16LE, H5T_STD_I8LE,
        H5T_STD_U32LE, H5T_STD_U64LE, H5T_STD_U16LE, H5T_STD_U8LE, H5T_IEEE_F32BE, H5T_IEEE_F64BE,
        H5T_STD_I32BE, H5T_STD_I64BE}) {
    if (H5Tequal(type, standard) > 0) return true;
  }
  return false;
}

bool lies_in_other_files(hid_t dataset) {
  const Handle properties(H5Dget_create_plist(dataset));
  return check(H5Pget_external_count(*properties)) > 0 || H5Pget_layout(*properties) == H5D_VIRTUAL;
}

/// One that the values were compressed by, and that this HDF5 lacks; or else H5Z_FILTER_NONE.
H5Z_filter_t lacking_filter(hid_t dataset) {
  const Handle properties(H5Dget_create_plist(dataset));
  for (int i = 0; i < check(H5Pget_nfilters(*properties)); ++i) {
    const H5Z_filter_t filter =
        check(H5Pget_filter2(*properties, i, nullptr, nullptr, nullptr, 0, nullptr, nullptr));
    if (H5Zfilter_avail(filter) <= 0) return filter;
  }
  return H5Z_FILTER_NONE;
}

/// HDF5 copies a whole chunk out of what is stored for it, however little that is.
bool has_sound_chunks(hid_t dataset, hid_t space) {
  const Handle properties(H5Dget_create_plist(dataset));
  if (H5Pget_layout(*properties) != H5D_CHUNKED) return true;
  std::array<hsize_t, H5S_MAX_RANK> chunk{};
  std::array<hsize_t, H5S_MAX_RANK> most{};
  const int rank = check(H5Pget_chunk(*properties, H5S_MAX_RANK, chunk.data()));
  if (rank != check(H5Sget_simple_extent_dims(space, nullptr, most.data()))) return false;
  const Handle type(H5Dget_type(dataset));
  hsize_t bytes = H5Tget_size(*type);
  for (int axis = 0; axis < rank; ++axis) {
    if (most[axis] > 0 && chunk[axis] > most[axis]) return false;
    bytes *= chunk[axis];
  }
  const bool is_text = H5Tget_class(*type) == H5T_STRING;
  return bytes > 0 &&
         (is_text || H5Pget_nfilters(*properties) > 0 || H5Dget_storage_size(dataset) % bytes == 0);
}

/// Calls `use(attribute, type)` if the attribute is there, and is one small value.
template <class Use>
void with_attribute(hid_t object, const char* name, const Use& use) {
  if (check(H5Aexists(object, name)) == 0) return;
  const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
  const Handle type(H5Aget_type(*attribute));
  const Handle space(H5Aget_space(*attribute));
  if (H5Sget_simple_extent_npoints(*space) == 1 && H5Tget_size(*type) <= 1U << 16) {
    use(*attribute, *type);
  }
}

std::vector<std::string> attribute_names(hid_t object) {
  constexpr std::size_t most = 256;
  std::vector<std::string> names;
  const auto note = [](hid_t, const char* name, const H5A_info_t*, void* found) {
    auto& list = *static_cast<std::vector<std::string>*>(found);
    list.emplace_back(name);
    return list.size() < most ? 0 : 1;
  };
  check(H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, note, &names));
  return names;
}

std::string spelt_attribute(hid_t object, const char* name) {
  std::string text = text_attribute(object, name);
  with_attribute(object, name, [&](hid_t attribute, hid_t type) {
    if (!is_standard_number(type)) return;
    double number = 0;
    check(H5Aread(attribute, H5T_NATIVE_DOUBLE, &number));
    text = fmt::format("{}", number);
  });
  return text;
}

}  // namespace

Dataset::Dataset(Handle dataset, std::string name, std::size_t& allowance, std::string field)
    : dataset_(std::move(dataset)),
      type_(H5Dget_type(*dataset_)),
      name_(std::move(name)),
      field_(std::move(field)) {
  std::size_t bytes = H5Tget_size(*type_);
  if (!field_.empty()) select_field();
  class_ = H5Tget_class(*type_);
  if (class_ != H5T_STRING && !is_standard_number(*type_)) {
    fail("`{}` holds neither text nor ordinary numbers", name_);
  }
  if (lies_in_other_files(*dataset_)) fail("`{}` keeps its values in another file", name_);
  lacking_filter_ = lacking_filter(*dataset_);
  const Handle space(H5Dget_space(*dataset_));
  if (H5Sget_simple_extent_type(*space) == H5S_NULL) fail("`{}` has no shape", name_);
  if (!has_sound_chunks(*dataset_, *space)) fail("`{}` is damaged", name_);
  std::vector<hsize_t> lengths(check(H5Sget_simple_extent_ndims(*space)));
  check(H5Sget_simple_extent_dims(*space, lengths.data(), nullptr));
  shape_.assign(lengths.begin(), lengths.end());

  bytes += class_ == H5T_STRING ? sizeof(std::string) : 0;
  for (const std::size_t length : shape_) {
    if (__builtin_mul_overflow(bytes, length, &bytes)) bytes = SIZE_MAX;
    count_ *= length;
  }
  if (bytes > allowance) fail("`{}` claims more values than the file can hold", name_);
  allowance -= bytes;
  if (field_length_ == 0) return;
  shape_.push_back(field_length_);
  count_ *= field_length_;
}

void Dataset::select_field() {
  const std::size_t record_bytes = H5Tget_size(*type_);
  const unsigned member = check(H5Tget_member_index(*type_, field_.c_str()));
  const std::size_t offset = H5Tget_member_offset(*type_, member);
  type_ = Handle(H5Tget_member_type(*type_, member));
  if (H5Tget_class(*type_) == H5T_ARRAY && H5Tget_array_ndims(*type_) == 1) {
    check(H5Tget_array_dims2(*type_, &field_length_));
    type_ = Handle(H5Tget_super(*type_));
  }
  if (!is_standard_number(*type_)) fail("`{}` does not hold ordinary numbers", name_);
  if (offset > record_bytes ||
      std::max<hsize_t>(field_length_, 1) > (record_bytes - offset) / H5Tget_size(*type_))
    fail("`{}` runs past the end of its record", name_);
}

// HDF5 picks a field out of each record if it is asked for records with just that field.
Handle Dataset::in_memory(hid_t type) const {
  Handle value(field_length_ == 0 ? H5Tcopy(type) : H5Tarray_create2(type, 1, &field_length_));
  if (field_.empty()) return value;
  Handle record(H5Tcreate(H5T_COMPOUND, H5Tget_size(*value)));
  check(H5Tinsert(*record, field_.c_str(), 0, *value));
  return record;
}

std::string Dataset::attribute(const std::string& name) const {
  const Lock lock;
  return text_attribute(*dataset_, name.c_str());
}

std::map<std::string, std::string> Dataset::attributes_in_force() const {
  const Lock lock;
  std::map<std::string, std::string> found;
  std::filesystem::path path = '/' + name_;
  if (!field_.empty()) path = path.parent_path();
  for (bool is_root = false; !is_root; path = path.parent_path()) {
    is_root = path == "/";
    const Handle object(H5Oopen(*dataset_, path.c_str(), H5P_DEFAULT));
    for (const auto& name : attribute_names(*object)) {
      auto text = spelt_attribute(*object, name.c_str());
      if (!text.empty()) found.try_emplace(name, std::move(text));
    }
  }
  return found;
}

template <class T>
Array<T> Dataset::read_array() const {
  Array<T> array{shape_, std::vector<T>(count_)};
  if (count_ == 0) return array;
  const Lock lock;
  check(H5Dread(readable(), *in_memory(native_type<T>()), H5S_ALL, H5S_ALL, H5P_DEFAULT,
                array.values.data()));
  return array;
}
template Array<float> Dataset::read_array() const;
template Array<double> Dataset::read_array() const;
template Array<std::int64_t> Dataset::read_array() const;

Record::Texts Dataset::read_texts() const {
  const Lock lock;
  return texts_of_type(*type_, count_, [&](hid_t type, void* buffer) {
    return H5Dread(readable(), type, H5S_ALL, H5S_ALL, H5P_DEFAULT, buffer);
  });
}

Record::Value Dataset::read_all() const {
  const Lock lock;
  if (holds_floats()) {
    if (H5Tget_size(*type_) == sizeof(float)) return read_array<float>();
    return read_array<double>();
  }
  if (holds_integers()) {
    const auto wide = read_array<std::int64_t>();
    if (!std::all_of(wide.values.begin(), wide.values.end(),
                     [](std::int64_t value) { return std::in_range<int>(value); })) {
      fail("`{}` holds a number that is too large", name_);
    }
    return Array<int>{shape_, {wide.values.begin(), wide.values.end()}};
  }
  if (shape_.size() > 1) fail("`{}` has the wrong shape", name_);
  auto texts = read_texts();
  if (shape_.empty()) return std::move(texts.front());
  return texts;
}

void Dataset::read_rows(std::size_t first, std::size_t count, hid_t type, void* values) const {
  if (count == 0) return;
  std::vector<hsize_t> start(shape_.size());
  std::vector<hsize_t> lengths(shape_.begin(), shape_.end());
  start.front() = first;
  lengths.front() = count / (count_ / shape_.front());
  const Handle in_file(H5Dget_space(*dataset_));
  check(H5Sselect_hyperslab(*in_file, H5S_SELECT_SET, start.data(), nullptr, lengths.data(),
                            nullptr));
  const Handle wanted(H5Screate_simple(static_cast<int>(lengths.size()), lengths.data(), nullptr));
  check(H5Dread(readable(), type, *wanted, *in_file, H5P_DEFAULT, values));
}

std::vector<std::string> fields_of(hid_t dataset) {
  const Handle type(H5Dget_type(dataset));
  std::vector<std::string> fields;
  if (H5Tget_class(*type) != H5T_COMPOUND) return fields;
  for (int member = 0; member < check(H5Tget_nmembers(*type)); ++member) {
    const std::unique_ptr<char, herr_t (*)(void*)> name(H5Tget_member_name(*type, member),
                                                        H5free_memory);
    if (name) fields.emplace_back(name.get());
  }
  return fields;
}

std::string text_attribute(hid_t object, const char* name) {
  std::string text;
  with_attribute(object, name, [&](hid_t attribute, hid_t type) {
    if (H5Tget_class(type) != H5T_STRING) return;
    const auto read = [&](hid_t as, void* buffer) { return H5Aread(attribute, as, buffer); };
    text = texts_of_type(type, 1, read).front();
  });
  return text;
}

std::int64_t integer_attribute(hid_t object, const char* name) {
  std::int64_t number = 0;
  with_attribute(object, name, [&](hid_t attribute, hid_t type) {
    if (H5Tget_class(type) != H5T_INTEGER || !is_standard_number(type)) return;
    check(H5Aread(attribute, H5T_NATIVE_INT64, &number));
  });
  return number;
}

// HDF5 itself would complain of its folder of plug-ins.
hid_t Dataset::readable() const {
  constexpr H5Z_filter_t lzf = 32000;
  if (lacking_filter_ == H5Z_FILTER_NONE) return *dataset_;
  fail<Unsupported>(
      "`{}` is compressed by the filter {}{}, which this HDF5 lacks; save it with gzip", name_,
      lacking_filter_, lacking_filter_ == lzf ? ", LZF" : "");
}

}  // namespace skelkern::hdf5
