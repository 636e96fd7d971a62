#pragma once

#include <atomic>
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
  /// Takes out of `choices` each ROLE=NAME that names one of its headings.
  SideTable(const InputFile& file, std::vector<std::string>& choices);

  /// Gives the recording its label, subject or spans. Returns a note of how, or
  /// nothing if the table has no row for it.
  /// `origin` is the full path of its file, without the extension.
  std::optional<std::string> apply(Recording& recording, const std::string& origin) const;

  /// Once all is read: fails if the rows went to several recordings, when a column that was not
  /// understood may have said which.
  void check_reach() const;

 private:
  struct Entry {
    std::string where{};
    std::string label{};
    std::string subject{};
    std::optional<std::pair<double, double>> range{};
  };

  const std::vector<Entry>* entries_for(const Clip& clip, const std::string& origin) const;
  void check_not_seconds(const std::vector<Entry>& entries, const Clip& clip) const;
  static LabelledSpan timed_span(const Entry& entry, const Clip& clip);

  std::string shown_;
  std::map<std::string, std::vector<Entry>> entries_;  // by file; "" if no column names one

  std::vector<std::string> unused_;  // headings
  mutable std::atomic<std::size_t> recordings_ = 0;
  bool names_files_ = false;
  bool in_seconds_ = false;
  bool unit_stated_ = false;
};

}  // namespace skelkern
