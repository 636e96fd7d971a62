#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "codecs/files/input_file.hpp"

namespace skelkern {

/// What a side table says of one file, or of one action in it.
struct SideRow {
  std::string where{};
  std::string file{};
  std::string label{};
  std::string subject{};
  std::optional<std::pair<double, double>> range{};
  bool in_seconds = false;  ///< Else in frame numbers.
  bool unit_stated = false;
  double rate = 0;  ///< Of the video, if the table gives it.
};

struct SideRows {
  std::vector<SideRow> rows{};
  std::vector<std::string> instants{};  ///< Where events stand that have no length.
  std::vector<std::string> unused{};    ///< Headings.
  bool names_files = false;
  bool is_of_one_recording = false;  ///< By its form, if it names no files.
};

/// A table of files, of spans, of events that start and stop, or of frames. Takes out of `choices`
/// each ROLE=NAME that names one of its headings.
SideRows read_side_rows(const InputFile& file, std::vector<std::string>& choices);

}  // namespace skelkern
