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
  }
  read_named_arrays(named, file, reading, sink);
}

}  // namespace skelkern
