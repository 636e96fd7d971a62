#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "codecs/files/input_file.hpp"
#include "layouts/space.hpp"
#include "skelkern/dataset.hpp"
#include "skelkern/error.hpp"

namespace skelkern {

class LayoutChooser;

/// Thrown for a sound file that holds something else. It is skipped with a warning, and is an
/// error only if nothing else is read.
class StrayFile : public Error {
 public:
  using Error::Error;
};

/// Takes what a parser finds. It turns coordinates upright, finds absent labels and subjects,
/// cuts spans and windows, and skips with a warning a clip that has no body in it. If the parser
/// throws, all that it gave is dropped.
class Sink {
 public:
  virtual ~Sink() = default;
  /// A clip with no name is named after its file, or after its group.
  virtual void add(Clip clip, const Space& space) = 0;
  /// Each span becomes a clip.
  virtual void add(Recording recording, const Space& space) = 0;
  /// The same for frames that are separate pictures: each becomes a clip.
  virtual void add_stills(Recording recording, const Space& space) = 0;

  /// Lists something as skipped, without a warning.
  virtual void skip(std::string name, std::string reason) = 0;
  virtual void warn(std::string message) = 0;
  /// For `info`. Equal notes are given once.
  virtual void note(std::string topic, std::string text) = 0;
};

/// One run of a format over the files that it claimed.
class Reading {
 public:
  using NameTest = std::function<bool(std::string_view name)>;
  using GroupKey = std::function<std::string(std::string_view name)>;
  using Opener = std::function<std::shared_ptr<const ClipSource>(const InputFile&)>;
  using Look = std::function<void(const InputFile&)>;

  virtual ~Reading() = default;
  virtual const ReadOptions& options() const = 0;
  virtual const RunOptions& run() const = 0;
  virtual const LayoutChooser& layouts() const = 0;
  virtual Account& account() = 0;

  /// The claimed files, in natural order.
  virtual std::vector<std::string> names() const = 0;
  /// Shows the first claimed file, for a format that must look before it plans.
  virtual void peek(const Look& look) = 0;
  /// The files are listed as skipped.
  virtual void leave_out(const NameTest& unwanted, const std::string& reason) = 0;
  /// Shows each side file whose base name fits: among the inputs, or else beside them or a
  /// folder above. Returns their number.
  virtual int side_files(const NameTest& wanted, const Look& look) = 0;
  /// Shows the file given as `labels`, if any. Unless a format takes it, it is a side table.
  virtual bool take_labels(const Look& look) = 0;

  /// Parses the files in parallel.
  virtual void each_file(const std::function<void(const InputFile&, Sink&)>& parse) = 0;
  /// The same for clips that span files: those with one key come together, in natural order.
  virtual void each_group(const GroupKey& key,
                          const std::function<void(std::span<const InputFile>, Sink&)>& parse) = 0;
  /// In place of parsing, for files that give random access to finished clips.
  virtual void adopt(const Opener& open) = 0;
};

/// A kind of input: one source file, and one line in its folder's table.
struct Format {
  std::string_view name{};
  std::string_view benchmark{};
  /// By the base name, in lower case.
  bool (*claims)(std::string_view name) = nullptr;
  /// By the first few kilobytes, as UTF-8 if they are text. It settles a name that several
  /// formats claim, and recognises a lone file that none does. Optional.
  bool (*resembles)(std::string_view head) = nullptr;
  void (*read)(Reading& reading) = nullptr;
  /// The reader opens `path` itself, so files on disk come with only their first 64 KB.
  bool streams = false;
  /// By the first few kilobytes: a file of this kind that a run of ours left beside the data.
  bool (*is_result)(std::string_view head) = nullptr;
};

/// open_dataset for one file in memory.
Dataset open_bytes(std::string_view name, std::string_view bytes, const ReadOptions& options = {});

}  // namespace skelkern
