#pragma once

#include <string>
#include <vector>

#include "codecs/text/lines.hpp"

namespace skelkern {

/// Which column of a side table is which; -1 for those that it lacks.
struct SideColumns {
  char separator = ',';
  std::size_t count = 0;
  int file = -1;
  int label = -1;
  int subject = -1;
  int start = -1;
  int end = -1;
  double seconds = 0;  // as ColumnMeaning has it
  std::vector<std::string> unused{};
};

/// Reads up to the header. Takes out of `choices` each ROLE=NAME that names one of its headings.
SideColumns find_side_columns(Lines& lines, std::vector<std::string>& choices);

}  // namespace skelkern
