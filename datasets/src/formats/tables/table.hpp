#pragma once

#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/tables/columns.hpp"
#include "reading/format.hpp"

namespace skelkern {

/// Texts by number, so that rows need not hold copies. The empty text is 0.
class TextPool {
 public:
  TextPool() { number(""); }
  int number(std::string_view text);
  const std::string& operator[](int number) const { return *texts_[number]; }

 private:
  std::map<std::string, int, std::less<>> numbers_;
  std::vector<const std::string*> texts_;
};

/// One body in one frame; in a long table, at first, one joint of it.
struct Sample {
  std::size_t line = 0;
  std::size_t offset = 0;  ///< Of its values in the table.
  double frame = 0;        ///< NaN if there are no frame numbers.
  double time = 0;         ///< NaN if there are no times.
  int clip = 0;            ///< This and the rest are numbers in the TextPool.
  int recording = 0;
  int label = 0;
  int subject = 0;
  int person = 0;
  int body = 0;
  int joint = 0;
  int part = 0;
  int film = 0;  ///< As far as its image's name tells.
  int span = 0;  ///< In our own form, where `clip` is a whole recording: the clip cut from it.

  bool same_moment(const Sample& other) const;
};

/// Whether a row is of the frame that `leader` opened. With no frame numbers, a body whose id is
/// `known` in that frame opens the next; at the same time, only if it also `repeats` a pose there.
template <class Row>
bool in_frame_of(const Row& leader, const Row& row, bool known, bool repeats) {
  if (!std::isnan(row.frame)) return row.frame == leader.frame;
  return std::isnan(row.time) ? !known : row.time == leader.time && !repeats;
}

inline constexpr std::string_view advice_on_repeats =
    "if the rows are of several people or clips, name the column that tells them apart with "
    "‹columns=body=NAME› or ‹columns=clip=NAME›";

/// By their frame numbers, or else their times, whatever clips they are of.
bool in_one_frame(const Sample& a, const Sample& b);

/// The rows of a file, read but not yet sorted into recordings.
struct Table {
  TableColumns columns{};
  TextPool texts{};
  std::vector<Sample> samples{};
  /// For each sample, the values of a pose; in a long table, x y z and confidence.
  std::vector<float> values{};
  bool time_is_clock = false;
  bool bodies_are_ranks = false;  ///< Their numbers say nothing of who they are.
  int pictures = -1;              ///< The column that holds the names of images.
  std::vector<std::string> warnings{};
  std::vector<Note> notes{};
};

/// Parses a table, and hands over its recordings.
void read_table(const InputFile& file, const TableContext& context, Sink& sink);

/// Throws StrayFile if the file is text, but not a table of joints.
TableColumns columns_of(const InputFile& file, const TableContext& context);
Table parse_table(const InputFile& file, const TableContext& context);

/// Gives a name, subject or label that stands once for a whole clip to the clip's other rows.
void fill_merged_cells(Table& table, const TableContext& context);

/// Carries a clock past midnight, and mends a lone time or frame number that is out of step.
void mend_stray_stamps(Table& table, const std::string& shown);

/// Whether neighbouring rows are more alike than rows further apart, as the frames of a film are.
bool runs_smoothly(const Table& table);

/// Whether poses neither run smoothly, nor are those of someone who keeps still.
bool poses_jump_about(std::span<const float> poses, const Layout& layout);

/// Where rows run smoothly and name their images like `walk3_0017.jpg`, makes each film a clip.
void take_films_as_clips(Table& table);

/// Whether the label changes at nearly every row, by the lengths of its runs.
bool labels_are_shuffled(std::vector<std::size_t> runs);

/// Whether the table itself shows that its rows are separate pictures.
bool rows_are_stills(const Table& table, const TableContext& context);

/// Joins a long table's samples of one frame, after which it is as a wide one.
void pivot_long_table(Table& table, const TableContext& context, Sink& sink);

/// Sorts the samples of a wide table into recordings, with a span for each run of one label.
void deliver_recordings(Table& table, const InputFile& file, const TableContext& context,
                        Sink& sink);

/// The samples of one recording.
using Take = std::vector<const Sample*>;
Footage build_footage(const Table& table, Take take, const TableContext& context, Sink& sink);

}  // namespace skelkern
