#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skelkern/clip.hpp"
#include "skelkern/model.hpp"
#include "skelkern/recording.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

/// What the files do not say themselves. Whatever is left empty is worked out, or asked for.
struct ReadOptions {
  std::string format{};                 ///< One of format_names().
  std::string layout{};                 ///< One of layout_names(), a TOML file, or its lines.
  std::filesystem::path labels{};       ///< A side table, or a benchmark's own list.
  std::string pattern{};                ///< `{label}/{subject}_*.csv`, matched to a path's end.
  std::vector<std::string> columns{};   ///< What a table's columns are: `label=exercise`.
  std::vector<std::string> subjects{};  ///< Keep only these. `1` also matches `01`.
  std::string up{};     ///< The files' upward axis: `y`, `-y`, `z`, `-z`, `x`, `-x`.
  std::string units{};  ///< The files' unit of length: `m`, `cm`, `mm` or `in`.
  double rate = 0;      ///< Frames a second.
  std::optional<double> min_confidence{};  ///< A joint with less is missing.
  std::string window{};                    ///< Cut clips to this length: `45`, `1.5s` or `none`.
  std::string stride{};                    ///< From one window to the next. Half a window if empty.
  bool skip_bad = false;                   ///< List damaged files and rows, and go on.
  std::string encoding{};  ///< Of text and names that are not UTF-8, as iconv calls it.
  bool stills = false;     ///< Each row or frame is a clip.
  bool fill_down = false;  ///< In a table, an empty label, subject or clip repeats the one above.
  int frames_per_row = 0;  ///< Of a table that has a whole clip in each row.
  std::string axes{};      ///< Of an array, in order: `joints,frames,values`.
  std::optional<bool> mirror{};  ///< Whether the files hold the mirror image of the bodies.
  InputHabits habits{};          ///< How a model's training data was read; see options_for.
};

/// Something understood about the input, such as {"up axis", "-y, judged from the bodies"}.
struct Note {
  std::string topic{};
  std::string text{};

  bool operator==(const Note&) const = default;
};

/// A file or clip that was not read.
struct Skipped {
  std::string name{};
  std::string reason{};
};

/// How a data set was read.
struct Account {
  std::string format{};
  std::string benchmark{};  ///< `florence3d`, `utkinect`, `msr-action3d`, `ntu`, or empty.
  std::vector<Note> notes{};
  std::vector<Skipped> skipped{};
  std::vector<std::string> files{};  ///< On disk: the data, and what describes it.
  InputHabits habits{};              ///< The options that were given or settled.
};

/// Clips and an account of how they were read. They come in the natural order of their names,
/// except that a lone HDF5 file keeps its own order.
class Dataset : public ClipSource {
 public:
  explicit Dataset(std::shared_ptr<const ClipSource> clips, Account account = {})
      : clips_(std::move(clips)), account_(std::move(account)) {}

  LayoutPtr layout() const override { return clips_->layout(); }
  std::span<const ClipInfo> infos() const override { return clips_->infos(); }
  Clip clip(std::size_t index) const override { return clips_->clip(index); }

  const std::string& format() const { return account_.format; }
  const std::string& benchmark() const { return account_.benchmark; }
  const std::vector<Note>& notes() const { return account_.notes; }
  const std::vector<Skipped>& skipped() const { return account_.skipped; }
  const InputHabits& habits() const { return account_.habits; }

  /// Throws UsageError if `output` is, by any path or link, a file that this was read from.
  void check_not_replaced(const std::filesystem::path& output) const;

 private:
  std::shared_ptr<const ClipSource> clips_;
  Account account_;
};

/// Reads a folder, a file or an archive. What does not fit in memory waits in a temporary file.
Dataset open_dataset(const std::filesystem::path& path, const ReadOptions& options = {},
                     const RunOptions& run = {});

/// The same clips, all in memory.
std::vector<Clip> read_clips(const std::filesystem::path& path, const ReadOptions& options = {},
                             const RunOptions& run = {});

/// The recordings before they are cut into clips. A plain labelled clip has one span.
std::vector<Recording> read_recordings(const std::filesystem::path& path,
                                       const ReadOptions& options = {}, const RunOptions& run = {});

/// The model, with a record of how its training data was read: windows, layout, axes and the like.
Model remember_input(const Model& model, const Dataset& trained_on);

/// `given`, with what it leaves unsaid as it was for the model's training data. Options that
/// describe files, such as `up`, then apply only to files of the same format.
ReadOptions options_for(const Model& model, ReadOptions given = {});

/// Writes `.csv` or `.h5`, whole or not at all. Only `.h5` keeps a Dataset's benchmark.
void write_clips(const ClipSource& clips, const std::filesystem::path& path,
                 const RunOptions& run = {});

std::vector<std::string> format_names();
std::vector<std::string> layout_names();
/// Throws UsageError for a name that is not in layout_names().
LayoutPtr builtin_layout(std::string_view name);

}  // namespace skelkern
