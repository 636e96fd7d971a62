#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/arrays/array_clips.hpp"
#include "formats/arrays/array_names.hpp"

namespace skelkern {

/// The arrays of one container that describe others: their labels, subjects and the like.
class Companions {
 public:
  /// False if the array is none, as where `y.npy` is a clip of the letter Y.
  bool add(const StoredArray& array, const ArrayName& name);
  /// The facts for an array of joints. If it is `alone`, companions of any name may fit it. They
  /// must outlive the result.
  ArrayFacts facts_for(const StoredArray& array, const ArrayName& name, bool alone,
                       Sink& sink) const;

 private:
  std::vector<const StoredArray*> of_role(ArrayRole role, const std::string& part,
                                          bool alone) const;

  std::multimap<std::pair<ArrayRole, std::string>, StoredArray> arrays_;
};

/// Reads a file of named arrays, such as an `.npz`.
void read_named_arrays(std::span<const StoredArray> arrays, const InputFile& file,
                       const Reading& reading, Sink& sink);

/// The same for an `.npz`, which may be on disk with only its start at hand.
void read_npz_file(const InputFile& file, const Reading& reading, Sink& sink);

}  // namespace skelkern
