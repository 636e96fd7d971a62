#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "codecs/files/input_file.hpp"
#include "skelkern/dataset.hpp"

namespace skelkern {

/// A path as side tables compare them: without its extension, letter case or kind of slash.
std::string side_key(std::string_view path);

/// A table with a row for each file or for each action: file, label, subject, start, end. Only
/// some of those columns are needed. Several threads may apply it at once.
class SideTable {
 public:
  /// Takes out of `choices` each ROLE=NAME that names one of its headings.
  SideTable(const InputFile& file, std::vector<std::string>& choices, bool skip_bad = false);

  struct Outcome {
    std::string how{};
    std::vector<std::string> warnings{};
    std::vector<Skipped> skipped{};  ///< Rows that `skip_bad` passed over.
    bool labelled = false;           ///< Whether any row is left.
  };
  /// Gives the recording its label, subject or spans. Nothing if the table has no row for it.
  /// `origin` is the full path of its file, without the extension.
  std::optional<Outcome> apply(Recording& recording, const std::string& origin) const;
  /// Counts the rows of a clip that is skipped as accounted for.
  void pass_over(const Clip& clip, const std::string& origin) const;

  /// Fails over a row, or with `skip_bad` adds it to `skipped`.
  void refuse(Skipped row, std::vector<Skipped>& skipped) const;

  // The rest are for when all is read.

  /// Fails if the rows went to several recordings, when a column that was not understood may have
  /// said which.
  void check_reach() const;
  /// The rows that went to no recording, by the side_key of their file.
  std::map<std::string, std::vector<Skipped>> unused_rows() const;
  const std::vector<Skipped>& nameless_rows() const { return nameless_; }
  /// The origins that had rows, in lower case.
  const std::vector<std::string>& served() const { return served_; }

 private:
  struct Entry {
    std::string where{};
    std::string file{};
    std::string label{};
    std::string subject{};
    std::optional<std::pair<double, double>> range{};
  };

  const std::vector<Entry>* entries_for(const Clip& clip, const std::string& origin) const;
  const std::vector<Entry>* take_entries(const Clip& clip, const std::string& origin) const;
  void check_not_seconds(const std::vector<Entry>& entries, const Clip& clip) const;
  std::optional<LabelledSpan> span_of(const Entry& entry, const Clip& clip, Outcome& outcome) const;

  std::string shown_;
  bool skip_bad_;
  std::map<std::string, std::vector<Entry>> entries_;  // by file; "" if no column names one
  std::vector<Skipped> nameless_;
  std::vector<std::string> unused_;  // headings
  bool names_files_ = false;
  bool in_seconds_ = false;
  bool unit_stated_ = false;

  mutable std::mutex mutex_;
  mutable std::set<const std::vector<Entry>*> used_;
  mutable std::vector<std::string> served_;
};

}  // namespace skelkern
