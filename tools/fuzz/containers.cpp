// Other programs' HDF5: SLEAP's, pandas' and named arrays. The file is made here, with a dataset
// for each `.npy` of the input, so that the effort goes to our readers and not to HDF5's. Any other
// file of the input is an attribute of the dataset before it.

#include <hdf5.h>

#include "codecs/files/inputs.hpp"
#include "codecs/npy_header.hpp"
#include "formats/arrays/stored_array.hpp"
#include "skelkern/error.hpp"
#include "store/hdf5/hdf5.hpp"
#include "support/reading_case.hpp"

namespace skelkern::fuzz {
namespace {

using hdf5::Handle;

Handle text_type(std::size_t width) {
  Handle type(H5Tcopy(H5T_C_S1));
  H5Tset_size(*type, width);
  return type;
}

Handle write_array(hid_t file, const StoredArray& array) {
  constexpr std::size_t width = 16;
  array.check();
  const std::vector<hsize_t> shape(array.shape.begin(), array.shape.end());
  const Handle space(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
  const Handle links(H5Pcreate(H5P_LINK_CREATE));
  H5Pset_create_intermediate_group(*links, 1);
  const Handle type = array.is_text ? text_type(width) : Handle(H5Tcopy(H5T_NATIVE_FLOAT));
  Handle dataset(
      H5Dcreate2(file, array.name.c_str(), *type, *space, *links, H5P_DEFAULT, H5P_DEFAULT));
  const auto write = [&](const auto& values) {
    H5Dwrite(*dataset, *type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
  };
  std::string texts;
  for (auto& text : array.is_text ? array.texts() : std::vector<std::string>()) {
    text.resize(width);
    texts += text;
  }
  array.is_text ? write(texts) : write(array.numbers());
  return dataset;
}

void write_attribute(hid_t dataset, const InputFile& text) {
  const Handle type = text_type(text.bytes.size());
  const Handle space(H5Screate(H5S_SCALAR));
  const Handle attribute(
      H5Acreate2(dataset, text.name.c_str(), *type, *space, H5P_DEFAULT, H5P_DEFAULT));
  H5Awrite(*attribute, *type, text.bytes.data());
}

void write_container(const std::filesystem::path& path, const std::vector<InputFile>& members) {
  const hdf5::Lock lock;
  const Handle file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
  std::optional<Handle> latest;
  for (const InputFile& member : members) {
    if (starts_as_npy(member.bytes)) {
      latest = write_array(*file, npy_array(member.name, member.name, member.bytes));
    } else if (latest && !member.bytes.empty()) {
      write_attribute(**latest, member);
    }
  }
}

}  // namespace
}  // namespace skelkern::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skelkern::fuzz;
  const ReadingCase given = parse_case(as_text(data, size));
  const auto path = fresh_folder() / "a.h5";
  try {
    write_container(path, given.files);
  } catch (const skelkern::Error&) {
    return 0;
  }
  const auto made = skelkern::load_file(path);
  read_case({given.options, {made.file}}, "h5");
  return 0;
}
