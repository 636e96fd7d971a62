#pragma once

#include <string>
#include <vector>

#include "formats/arrays/array_pieces.hpp"

namespace skelkern {

/// Takes from an HDF5 array's attributes the label, subject and rate that `facts` still lack.
void add_attributes(const StoredArray& array, const std::vector<std::string>& choices,
                    ArrayFacts& facts, Sink& sink);
/// The same where each frame may have a label of its own.
void add_attributes_of_pieces(JoinedArray& whole, const std::vector<std::string>& choices,
                              Sink& sink);

}  // namespace skelkern
