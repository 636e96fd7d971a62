#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace skelkern {

/// A file or a link, as an archive lists it.
struct ArchiveMember {
  std::string name{};
  std::size_t position = 0;  ///< Members are quickest to load in this order.
  std::size_t bytes = 0;
  std::string target{};  ///< Of a link: the path that it names, from the top of the archive.
};

/// The members as unpacking would leave them: of two with one name the later, and in place of a
/// link the file or the files that it leads to. A link that leads to no member stays a link.
std::vector<ArchiveMember> as_unpacked(const std::vector<ArchiveMember>& listed,
                                       const std::string& shown);

}  // namespace skelkern
