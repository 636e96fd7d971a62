#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "codecs/files/input_file.hpp"

namespace skelkern {

/// DeepEthogram's, in place of 0 or 1, for a frame that nobody has looked at.
inline constexpr std::string_view unreviewed_flag = "-1";

/// Which column of a side table is which; -1 for those that it lacks.
struct SideColumns {
  char separator = ',';
  std::size_t header_rows = 0;  ///< Titles included.
  std::vector<std::string> headings{};
  int file = -1;
  int label = -1;
  std::vector<int> flags{};  ///< In place of `label`: a column of 0 and 1 for each class.
  int subject = -1;
  int start = -1;
  int end = -1;
  bool end_is_duration = false;
  int moment = -1;           ///< In place of those two, if a row is a frame or an event.
  int event = -1;            ///< It says START or STOP.
  bool counts_rows = false;  ///< A row is a frame, and nothing numbers them.
  int rate = -1;
  int tier = -1;                     ///< In ELAN's rows…
  std::vector<std::string> tiers{};  ///< …and those that were chosen, as letters.
  bool has_other_tiers = false;      ///< A row without a label is then of another.
  double seconds = 0;                ///< As ColumnMeaning has it.
  bool timed = false;                ///< Whether `moment` is a time, whatever its unit.
  std::vector<std::string> unused{};
};

/// Finds the header, or does without one. Takes out of `choices` each ROLE=NAME that names one of
/// its headings.
SideColumns find_side_columns(const InputFile& file, std::vector<std::string>& choices);

}  // namespace skelkern
