#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/arrays/array_axes.hpp"

namespace skelkern {

/// An array in a folder, an `.npz` or an HDF5 file. Its values are loaded when they are asked for,
/// with the last axis varying fastest.
struct StoredArray {
  std::string name{};   ///< Within its container, with no extension.
  std::string where{};  ///< For messages.
  ArrayShape shape{};
  bool is_text = false;
  std::function<std::vector<float>()> numbers{};
  std::function<std::vector<std::string>()> texts{};  ///< Numbers too, with all their digits.
  std::string problem{};  ///< Why it cannot be read, which matters only if it is wanted.
  std::function<std::map<std::string, std::string>()> attributes{};  ///< Only in HDF5.

  std::size_t count() const;
  /// Throws its problem, if it has one.
  void check() const;
};

/// The bytes of a `.npy` file, which must outlive the result.
StoredArray npy_array(std::string name, std::string where, std::string_view bytes);

}  // namespace skelkern
