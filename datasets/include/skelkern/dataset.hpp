#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skelkern/clip.hpp"
#include "skelkern/events.hpp"
#include "skelkern/known_layouts.hpp"
#include "skelkern/model.hpp"
#include "skelkern/read_options.hpp"
#include "skelkern/recording.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

/// Recordings, the clips that are views of them, and an account of how they were read. Each span
/// gives a clip, or windows; a recording without spans is a clip itself. Clips come in the natural
/// order of their names, except that a lone HDF5 file keeps its own order.
class Dataset : public ClipSource {
 public:
  /// Each clip is a whole recording.
  explicit Dataset(const std::shared_ptr<const ClipSource>& clips, Account account = {});
  /// `sources` has, for each clip, its place among the recordings.
  Dataset(std::shared_ptr<const ClipSource> clips,
          std::shared_ptr<const RecordingSource> recordings, std::vector<std::size_t> sources,
          Account account);

  LayoutPtr layout() const override { return clips_->layout(); }
  std::span<const ClipInfo> infos() const override { return clips_->infos(); }
  Clip clip(std::size_t index) const override { return clips_->clip(index); }
  bool has_confidences() const override { return clips_->has_confidences(); }

  /// Uncut, and loaded when they are asked for.
  const RecordingSource& recordings() const { return *recordings_; }
  std::size_t recording_of(std::size_t clip) const {
    return sources_.empty() ? clip : sources_.at(clip);
  }

  const std::string& format() const { return account_.format; }
  const std::string& benchmark() const { return account_.benchmark; }
  const std::vector<Note>& notes() const { return account_.notes; }
  const std::vector<Skipped>& skipped() const { return account_.skipped; }
  const InputHabits& habits() const { return account_.habits; }

  /// Throws UsageError if `output` is, by any path or link, a file that this was read from.
  void check_not_replaced(const std::filesystem::path& output) const;

 private:
  friend Dataset with_background_class(const Dataset& data);

  std::shared_ptr<const ClipSource> clips_;
  std::shared_ptr<const RecordingSource> recordings_;
  std::vector<std::size_t> sources_;
  Account account_;
};

/// Reads a folder, a file or an archive. What does not fit in memory waits in a temporary file.
Dataset open_dataset(const std::filesystem::path& path, const ReadOptions& options = {},
                     const RunOptions& run = {});

/// The same clips, all in memory.
std::vector<Clip> read_clips(const std::filesystem::path& path, const ReadOptions& options = {},
                             const RunOptions& run = {});

/// Its recordings, all in memory. A plain labelled clip has one span.
std::vector<Recording> read_recordings(const std::filesystem::path& path,
                                       const ReadOptions& options = {}, const RunOptions& run = {});

/// The class of the clips that with_background_class() adds.
inline constexpr std::string_view background_label = "(background)";

/// A model of clips needs two classes. If the spans have only one, this adds as many clips from
/// between them as a second; otherwise it changes nothing.
Dataset with_background_class(const Dataset& data);

/// A record of how data was read, and of what it looks like: windows, layout, axes and the like.
InputHabits input_habits(const Dataset& data);
/// The model, with that record of its training data.
Model remember_input(const Model& model, const Dataset& trained_on);

/// All that a model can learn from a data set: its clips, where their actions begin and end, and
/// how it was read. `clips` are its own, perhaps with_features().
Model train_fully(const Dataset& data, const ClipSource& clips, const Recipe& recipe,
                  const RunOptions& run = {});

/// `given`, with what it leaves unsaid as it was for the model's training data. Options that
/// describe files, such as `up`, then apply only to files of the same format.
ReadOptions options_for(const Model& model, ReadOptions given = {});

/// Writes `.csv` or `.h5`, whole or not at all. Of a Dataset it keeps the whole recordings, unless
/// they were cut into windows, and in `.h5` the benchmark too.
void write_clips(const ClipSource& clips, const std::filesystem::path& path,
                 const RunOptions& run = {});

// Both write a CSV table, whole or not at all.

/// A row for each event, which ReadOptions::labels reads back.
void write_bouts(std::span<const Segmentation> found, const std::filesystem::path& path);
/// A row for each frame, with its labels and the score of each class.
void write_frame_scores(std::span<const Segmentation> found, const std::filesystem::path& path);

std::vector<std::string> format_names();

}  // namespace skelkern
