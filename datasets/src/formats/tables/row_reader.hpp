#pragma once

#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "codecs/text/cells.hpp"
#include "formats/tables/columns.hpp"

namespace skelkern {

/// Azure's `Low`, `Medium` and `High` as its numbers 1 to 3; nothing for any other cell.
std::optional<double> confidence_level(std::string_view cell);

/// Reads the rows of a table one at a time. Its errors leave the caller to say where.
class RowReader {
 public:
  /// The columns must outlive it.
  explicit RowReader(const TableColumns& columns);

  /// False for a row that repeats the header, as where files were joined. A row that is known to be
  /// `whole` may end before the joints, as recorders write it when they see nobody.
  bool take(std::string_view row, bool whole = false);
  std::string_view text(int column) const { return cells_.text(column); }
  /// See ColumnRoles::flags.
  std::vector<std::string> flagged_labels() const {
    return raised_flags(cells_, columns_.roles.flags(), columns_.headings);
  }
  /// NaN if there is no such column.
  double frame() const;
  /// In the column's own unit. NaN if there is none, or it is unreadable.
  double time() const;
  bool time_is_clock() const;
  float coordinate(int column) const;
  /// NaN if it is not given.
  double confidence(int column) const;
  /// Fills the values of one pose of a wide table's row; see TableColumns::pose_width.
  void fill_pose(int pose, std::span<float> values) const;

  /// The first marked number, if those so far read as well with thousands separators: `1,273`
  /// among whole numbers such as 669. Else empty.
  std::string_view doubtful_number() const;
  /// Whether no x or y has had a mark.
  bool only_depths_are_marked() const { return only_depths_marked_; }

 private:
  bool ends_before_joints() const;
  bool is_graded() const;
  void check_twins() const;
  void check_decimal_mark(int column) const;

  const TableColumns& columns_;
  int frame_column_;
  int time_column_;
  Cells cells_;
  mutable bool graded_;
  mutable char decimal_mark_ = 0;  // the first that was seen
  mutable std::string first_marked_;
  mutable bool marks_may_group_ = true;
  mutable bool only_depths_marked_ = true;
  mutable bool has_hundreds_ = false;  // among numbers with no mark
};

}  // namespace skelkern
