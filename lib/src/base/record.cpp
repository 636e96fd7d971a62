#include "base/record.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"

namespace skelkern {

template <class T>
const T& Record::get(const std::string& name) const {
  const auto entry = values_.find(name);
  if (entry == values_.end()) fail("`{}` is missing", name);
  const T* value = std::get_if<T>(&entry->second);
  if (value == nullptr) fail("`{}` has the wrong type", name);
  return *value;
}

template <class T>
const Array<T>& Record::array(const std::string& name,
                              const std::vector<std::size_t>& shape) const {
  const auto& found = get<Array<T>>(name);
  const auto fits = [](std::size_t wanted, std::size_t is) {
    return wanted == any || wanted == is;
  };
  if (!std::equal(shape.begin(), shape.end(), found.shape.begin(), found.shape.end(), fits)) {
    fail("`{}` has the wrong shape", name);
  }
  if (!std::all_of(found.values.begin(), found.values.end(),
                   [](T v) { return std::isfinite(v); })) {
    fail("`{}` holds a value that is not finite", name);
  }
  return found;
}

using Shape = std::vector<std::size_t>;
template const Array<float>& Record::array(const std::string&, const Shape&) const;
template const Array<double>& Record::array(const std::string&, const Shape&) const;
template const Array<int>& Record::array(const std::string&, const Shape&) const;

const std::string& Record::text(const std::string& name) const { return get<std::string>(name); }

const Record::Texts& Record::texts(const std::string& name) const { return get<Texts>(name); }

double Record::number(const std::string& name) const { return array<double>(name, {}).values[0]; }

void Record::put_number(const std::string& name, double number) {
  put(name, Array<double>{{}, {number}});
}

void Record::put_group(const std::string& name, const Record& group) {
  const std::string prefix = name + '/';
  for (const auto& [inner, value] : group.values_) put(prefix + inner, value);
}

double Record::number(const std::string& name, double low, double high) const {
  const double value = number(name);
  if (value < low || value > high) fail("`{}` is {}; expected {} to {}", name, value, low, high);
  return value;
}

Record Record::group(const std::string& name) const {
  const std::string prefix = name + '/';
  Record group;
  for (const auto& [full, value] : values_) {
    if (full.starts_with(prefix)) group.put(full.substr(prefix.size()), value);
  }
  return group;
}

}  // namespace skelkern
