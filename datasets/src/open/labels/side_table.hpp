#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "codecs/files/inputs.hpp"
#include "open/files/harvest.hpp"
#include "open/labels/side_rows.hpp"

namespace skelkern {

/// A table with a row for each file or for each action: file, label, subject, start, end. Only
/// some of those columns are needed. Several threads may apply it at once.
class SideTable {
 public:
  /// `shown` names the table, or the folder of tables, from which the rows come.
  SideTable(std::string shown, bool skip_bad) : shown_(std::move(shown)), skip_bad_(skip_bad) {}

  /// Takes the rows of one table.
  void add(SideRows rows);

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
  void pass_over(const Clip& clip, const std::string& origin) const { take_entries(clip, origin); }
  /// Once all is read, accounts for each row that went to no recording. The table, which lies at
  /// `path`, may cover more than the data, but a row that names no file anywhere is a slip, and
  /// fails.
  void account_for_rows(const Inputs& inputs, const std::filesystem::path& path,
                        Harvest& harvest) const;

 private:
  using Entry = SideRow;

  // Fails over a row, unless `skip_bad` lets it be left out.
  Skipped refused(Skipped row) const;
  const std::vector<Entry>* entries_at(const std::string& path, const std::string& name) const;
  const std::vector<Entry>* entries_for(const Clip& clip, const std::string& origin) const;
  const std::vector<Entry>* take_entries(const Clip& clip, const std::string& origin) const;
  void check_not_seconds(const std::vector<Entry>& entries, const Clip& clip) const;
  std::optional<LabelledSpan> span_of(const Entry& entry, const Clip& clip, Outcome& outcome) const;

  std::string shown_;
  bool skip_bad_;
  std::map<std::string, std::vector<Entry>> entries_;  // by file; "" if no column names one
  std::vector<Skipped> left_out_;
  std::vector<std::string> unused_;  // headings
  bool is_of_one_recording_ = false;

  mutable std::mutex mutex_;
  mutable std::set<const std::vector<Entry>*> used_;
  mutable std::vector<std::string> served_;  // the origins that had rows, in lower case
};

/// Reads the table that `options.labels` names, or each table in that folder. Takes out of
/// `options.columns` each ROLE=NAME that names one of their headings.
std::shared_ptr<const SideTable> read_side_tables(
    ReadOptions& options, const std::function<LoadedFile(const std::filesystem::path&)>& load);

}  // namespace skelkern
