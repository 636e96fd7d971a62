#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/record.hpp"
#include "store/hdf5/hdf5.hpp"

namespace skelkern::hdf5 {

/// An open dataset of texts or numbers, whose size has been checked.
class Dataset {
 public:
  /// Takes its size in memory from `allowance`, and refuses one that claims more than that.
  Dataset(Handle dataset, std::string name, std::size_t& allowance);

  const std::vector<std::size_t>& shape() const { return shape_; }
  bool holds_integers() const { return class_ == H5T_INTEGER; }
  bool holds_floats() const { return class_ == H5T_FLOAT; }

  Record::Value read_all() const;
  /// As many whole rows as fill `values`. May be called from several threads.
  template <class T>
  void read_rows(std::size_t first, std::span<T> values) const {
    const Lock lock;
    read_rows(first, values.size(), native_type<T>(), values.data());
  }

 private:
  hid_t readable() const;
  void read_rows(std::size_t first, std::size_t count, hid_t type, void* values) const;
  template <class T>
  Array<T> read_array() const;

  Handle dataset_;
  Handle type_;
  std::string name_;
  H5T_class_t class_;
  std::vector<std::size_t> shape_;
  std::size_t count_ = 1;
  H5Z_filter_t lacking_filter_ = H5Z_FILTER_NONE;
};

/// The text or whole number in an attribute of `object`; empty or 0 if there is no such thing.
std::string text_attribute(hid_t object, const char* name);
std::int64_t integer_attribute(hid_t object, const char* name);

}  // namespace skelkern::hdf5
