#include "formats/hdf5/foreign_hdf5.hpp"

#include "codecs/limits.hpp"
#include "formats/arrays/named_arrays.hpp"

namespace skelkern {

void read_foreign_hdf5(const ForeignFile& arrays, const InputFile& file, const Reading& reading,
                       Sink& sink) {
  if (read_sleap_analysis(arrays, file, reading, sink) ||
      read_pandas_store(arrays, file, reading, sink))
    return;
  std::vector<StoredArray> named;
  for (const auto& [name, entry] : arrays.entries()) {
    StoredArray& array = named.emplace_back(StoredArray{
        name, file.shown() + ": " + name, entry.shape, entry.is_text, {}, {}, entry.problem});
    const auto bounded = [name = name, where = array.where,
                          count = array.count()](std::size_t most) {
      check_limit(where, count, most, "values in one array");
      return name;
    };
    array.numbers = [&arrays, bounded] { return arrays.numbers(bounded(limits::values)); };
    array.texts = [&arrays, bounded] { return arrays.texts(bounded(limits::frames)); };
    array.attributes = [&arrays, name = name] {
      auto found = arrays.attributes_in_force(name);
      found.erase("CLASS");  // HDF5's own word for the kind of an object
      return found;
    };
  }
  read_named_arrays(named, file, reading, sink);
}

std::string form_of_hdf5(const InputFile& file) {
  try {
    if (!ForeignFile::open(file.path, file.bytes, file.shown())) return "hdf5";
  } catch (const Error&) {  // reading it will say what is wrong
    return "hdf5";
  }
  return file.bytes.substr(0, 1U << 16).find("PYTABLES") == std::string_view::npos ? "other hdf5"
                                                                                   : "csv";
}

}  // namespace skelkern
