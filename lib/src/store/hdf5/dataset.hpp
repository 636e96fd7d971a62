#pragma once

#include <cstddef>
#include <map>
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
  /// Of a table of records it is one `field`, which can only be read whole.
  Dataset(Handle dataset, std::string name, std::size_t& allowance, std::string field = {});

  const std::vector<std::size_t>& shape() const { return shape_; }
  std::size_t count() const { return count_; }
  bool holds_integers() const { return class_ == H5T_INTEGER; }
  bool holds_floats() const { return class_ == H5T_FLOAT; }

  std::string attribute(const std::string& name) const;
  /// Each lone text or number that is attached to it or to a group above it. The nearest counts.
  std::map<std::string, std::string> attributes_in_force() const;

  Record::Value read_all() const;
  /// Of float, double or std::int64_t.
  template <class T>
  Array<T> read_array() const;
  Record::Texts read_texts() const;
  /// As many whole rows as fill `values`. May be called from several threads.
  template <class T>
  void read_rows(std::size_t first, std::span<T> values) const {
    const Lock lock;
    read_rows(first, values.size(), native_type<T>(), values.data());
  }

 private:
  hid_t readable() const;
  void read_rows(std::size_t first, std::size_t count, hid_t type, void* values) const;
  void select_field();
  Handle in_memory(hid_t type) const;

  Handle dataset_;
  Handle type_;
  std::string name_;
  std::string field_;
  hsize_t field_length_ = 0;  // of a field that is an array
  H5T_class_t class_ = H5T_NO_CLASS;
  std::vector<std::size_t> shape_;
  std::size_t count_ = 1;
  H5Z_filter_t lacking_filter_ = H5Z_FILTER_NONE;
};

/// The fields of a table of records; none for any other dataset.
std::vector<std::string> fields_of(hid_t dataset);

/// The text or whole number in an attribute of `object`; empty or 0 if there is no such thing.
std::string text_attribute(hid_t object, const char* name);
std::int64_t integer_attribute(hid_t object, const char* name);

}  // namespace skelkern::hdf5
