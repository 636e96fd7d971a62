#pragma once

#include <map>

#include "skeleton/copies/copies.hpp"
#include "skelkern/clip.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

/// Two data sets, cut down to the classes and the joints that they share, under the target's names.
struct Domains {
  std::vector<Clip> clips{};  ///< The source's, and then the target's.
  std::size_t first_target = 0;
  std::vector<std::string> classes{};
  std::size_t bytes = 0;  ///< That the clips take.
  Copies copies{};        ///< Within either set: the source keeps no copy of a clip of the target.
};

/// `same` gives the target's name for each class of the source that it calls otherwise. Throws
/// Error if it names a class that is not there, or if the two sets share too little.
Domains join_domains(const ClipSource& source, const ClipSource& target,
                     const std::map<std::string, std::string>& same, const RunOptions& run);

}  // namespace skelkern
