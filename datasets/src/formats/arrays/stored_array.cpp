#include "formats/arrays/stored_array.hpp"

#include <numeric>

#include "base/places.hpp"
#include "codecs/npy_header.hpp"
#include "skelkern/error.hpp"

namespace skelkern {

std::size_t StoredArray::count() const {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

void StoredArray::check() const {
  if (!problem.empty()) throw Error(problem);
}

StoredArray npy_array(std::string name, std::string where, std::string_view bytes) {
  StoredArray array{std::move(name), std::move(where)};
  NpyHeader header;
  try {
    header = parse_npy_header(bytes, array.where);
    header.check_size(bytes.size(), array.where);
  } catch (const Error& error) {
    array.problem = error.what();
    return array;
  }
  const auto data = bytes.substr(header.data_offset);
  array.shape = header.shape;
  array.is_text = header.is_text();
  array.texts = [=] { return header.texts(data); };
  array.numbers = [header, data, where = array.where] {
    header.check_numbers(where);
    std::vector<float> values(header.count());
    header.decode(data, values);
    if (!header.column_major) return values;
    const auto axes = first_places(header.shape.size());
    return transposed(values, {header.shape.rbegin(), header.shape.rend()},
                      {axes.rbegin(), axes.rend()});
  };
  return array;
}

}  // namespace skelkern
