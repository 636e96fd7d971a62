#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "codecs/files/input_file.hpp"
#include "layouts/space.hpp"
#include "skeleton/tracking/people.hpp"
#include "skelkern/error.hpp"
#include "skelkern/read_options.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

class LayoutChooser;

/// Thrown for a sound file that holds something else. It is skipped with a warning, and is an
/// error only if nothing else is read.
class StrayFile : public Error {
 public:
  using Error::Error;
};

/// A recording as its file gives it: nothing is masked, tracked, mended, turned or cut.
struct Footage {
  Recording recording{};  ///< One with no name is named after its file, or after its group.
  Space space{};
  /// Where the file lists several bodies a frame, they are not in the recording but here, a frame
  /// for each sighting.
  Clip bodies{};
  std::vector<Sighting> sightings{};
  bool stills = false;  ///< The frames are separate pictures.
};

/// Takes what a parser finds. If the parser throws, all that it gave is dropped.
class Sink {
 public:
  virtual ~Sink() = default;
  virtual void add(Footage footage) = 0;
  void add(Clip clip, Space space) { add({{std::move(clip)}, std::move(space)}); }
  /// Lists something as skipped, without a warning.
  virtual void skip(std::string name, std::string reason) = 0;
  virtual void warn(std::string message) = 0;
  /// For the Account. Equal notes are given once.
  virtual void note(std::string topic, std::string text) = 0;
};

/// One run of a format over the files that it claimed.
class Reading {
 public:
  using NameTest = std::function<bool(std::string_view name)>;
  using GroupKey = std::function<std::string(std::string_view name)>;
  using Look = std::function<void(const InputFile&)>;
  using Parser = std::function<void(std::span<const InputFile>, Sink&)>;
  using Opener = std::function<std::shared_ptr<const ClipSource>(const InputFile&)>;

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
  virtual void each_group(const GroupKey& key, const Parser& parse) = 0;
  /// In place of parsing, for a lone file that gives random access to finished clips, each a whole
  /// recording. False if the options call for more, or if `open` gives null.
  virtual bool adopt(const Opener& open) = 0;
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
  /// Its files are often exported to another format beside them, which is then the one read.
  bool yields = false;
};

}  // namespace skelkern
