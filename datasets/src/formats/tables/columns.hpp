#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/tables/roles.hpp"
#include "layouts/chooser.hpp"
#include "skelkern/read_options.hpp"

namespace skelkern {

/// What every column of a table is.
struct TableColumns {
  struct Point {
    JointColumns columns{};
    int place = 0;  ///< In the layout.
    int pose = 0;   ///< Which of a row's bodies, or of its frames.
  };

  std::string_view form{};  ///< `wide`, `long`, `headerless` or `DeepLabCut`.
  char separator = ',';
  std::vector<std::string> headings{};  ///< Empty texts if there is no header.
  ColumnRoles roles{};
  JointMap map{};               ///< Its layout is null in a long table, whose rows name the joints.
  std::vector<Point> points{};  ///< One in a long table.
  std::vector<int> scores{};
  std::vector<int> body_of_column{};  ///< Empty unless a row holds several bodies.
  /// If a row has its hands in two slots: the columns that say which side each holds.
  std::vector<int> hand_sides{};
  int axes = 3;
  int bodies = 1;
  int frames = 1;                            ///< In a row, which is then a clip of one body.
  std::vector<std::pair<int, int>> twins{};  ///< Columns with one heading, which must agree.
  bool graded = false;  ///< Confidences are Azure's words, among which `None` is the lowest.
  double rate = 0;      ///< Of the frames, numbered from 1, if the header states it.
  Space space{};        ///< What the headings say; it overrides the map's.
  bool own_form = false;
  int cut_from = -1;  ///< In our own form, the column that names the recording of each clip.
  std::size_t header_rows = 0;  ///< Titles included.

  /// `nose_x`, or `column 7`.
  std::string title(int column) const;
  Space full_space() const;
  bool has_confidences() const;
  /// A pose's values are joints × axes, then any confidences, then any scores.
  std::size_t pose_width() const;
  /// Puts such values into a clip.
  void unpack(std::span<const float> values, Clip& clip, int person, int frame) const;
};

struct TableContext {
  const ReadOptions& options;
  const LayoutChooser& layouts;
  std::string shown{};
  bool lone = false;  ///< No other table is read with it.

  /// Whether it is read for a model of release 0.1.0, which learnt from some tables in another way.
  bool is_of_first_release() const {
    const auto readers = options.habits.find("readers");
    return readers != options.habits.end() && readers->second == "1";
  }
};

/// How many rows find_columns wants to see.
constexpr std::size_t rows_to_preview = 64;

using PreviewRows = std::span<const std::string_view>;

/// Finds the header among a table's first rows, or does without one. Returns nothing if the rows
/// do not reach the table. Throws StrayFile for a table of something else.
std::optional<TableColumns> find_columns(std::span<const std::string_view> rows,
                                         const TableContext& context);

/// The cells of a row of the header, up to the last that is not empty.
std::vector<std::string> cell_texts(std::string_view row, char separator,
                                    const TableContext& context);
/// Columns with their roles, but no joints as yet.
TableColumns headed(std::string_view form, char separator, std::vector<std::string> headings,
                    std::size_t header_rows, const TableContext& context);

/// A header of several rows that starts, or has its x y z, at this row. Nothing if there is none.
std::optional<TableColumns> stacked_columns(PreviewRows rows, std::size_t row, char separator,
                                            const TableContext& context);
/// Whether a row says `Bone`, `Marker` and so on, as the first of OptiTrack Motive's header does.
bool is_row_of_motive_types(const std::vector<std::string>& cells);
/// Nothing if the rows do not reach the end of that header.
std::optional<TableColumns> motive_columns(PreviewRows rows, std::size_t types_row, char separator,
                                           const TableContext& context);

/// Fills in the joints from headings such as `nose_x`. False if there are none.
bool place_named_joints(TableColumns& columns, const TableContext& context);

/// Fills in the joints of a table whose headings, if any, are only numbers. `rows` are its first
/// rows of data.
void place_unnamed_joints(TableColumns& columns, std::span<const std::string_view> rows,
                          const TableContext& context);

}  // namespace skelkern
