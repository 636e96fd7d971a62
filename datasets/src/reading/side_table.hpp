#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "input/input_file.hpp"
#include "skelkern/dataset.hpp"

namespace skelkern {

/// A table with a row for each file or for each action: file, label, subject, start, end. Only
/// some of those columns are needed.
class SideTable {
 public:
  explicit SideTable(const InputFile& file);

  /// Gives the recording its label, subject or spans. Returns a note of how, or
  /// nothing if the table has no row for it.
  /// `origin` is the full path of its file, without the extension.
  std::optional<std::string> apply(Recording& recording, const std::string& origin) const;

 private:
  struct Entry {
    std::string where{};
    std::string label{};
    std::string subject{};
    std::optional<std::pair<double, double>> range{};
  };

  const std::vector<Entry>* entries_for(const Clip& clip, const std::string& origin) const;
  static LabelledSpan timed_span(const Entry& entry, const Clip& clip);

  std::string shown_;
  std::map<std::string, std::vector<Entry>> entries_;  // by file; "" if no column names one

  bool in_seconds_ = false;
  bool unit_stated_ = false;
};

}  // namespace skelkern
