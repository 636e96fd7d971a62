#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "layouts/chooser.hpp"
#include "layouts/upright.hpp"
#include "open/cutting.hpp"
#include "open/files/spool.hpp"
#include "open/labels/path_pattern.hpp"
#include "reading/format.hpp"

namespace skelkern {

class SideTable;

/// A clip as parsed, with what is needed to settle its name, label and axes among the others.
struct Piece {
  Spool::Ticket ticket{};
  std::vector<LabelledSpan> spans{};  ///< Only of a recording that stays uncut.
  std::string origin{};               ///< Its file without the extension, or its group.
  std::string take{};                 ///< The clip that a window was cut from.
  const UpAxis* up = nullptr;         ///< Null until judged.
  Guesses guessed{};
  bool still = false;

  Clip& clip() { return ticket.clip; }
  const Clip& clip() const { return ticket.clip; }
};

/// What some files gave.
struct Harvest {
  std::vector<Piece> pieces{};
  std::vector<Skipped> skipped{};
  std::vector<std::string> warnings{};
  std::vector<std::string> damaged{};  ///< The errors that `skip_bad` passed over.
  std::vector<Note> notes{};
  Posture posture{};
  std::string_view usual_up{};
  bool stray = false;                ///< The file held something other than data.
  bool timed = false;                ///< Whether some file had times of its own.
  std::vector<std::string> files{};  ///< Those on disk that hold or describe the data.
  std::string first_refusal{};       ///< Why a file gave nothing, in case none gives anything.

  void note(Note added);
  /// Lists a row of a side table, with a warning.
  void skip_row(Skipped row);
  void absorb(Harvest other);
};

/// The options, checked and compiled once for all files.
struct ReadingRules {
  ReadingRules(const ReadOptions& given, const RunOptions& run, bool cut_spans);
  /// With the options' layout already loaded.
  ReadingRules(const ReadOptions& given, const RunOptions& run, bool cut_spans,
               LayoutOption layout);

  /// As the user or the format states it; null if the bodies must tell.
  const UpAxis* stated_up(const Space& space) const;
  /// Judges by the bodies, and by what is usual for such files or was so in training.
  Posture::Verdict judge_up(const Posture& posture, std::string_view usual, int axes) const;

  ReadOptions options;
  bool cut;
  const UpAxis* up = nullptr;
  double metres = 0;
  bool attaches_hands;
  double usual_rate = 0;  ///< For files with no times.
  std::size_t memory;
  Windows windows;
  LayoutChooser layouts;
  std::optional<PathPattern> pattern;
  std::shared_ptr<const SideTable> side_table;
  std::shared_ptr<Spool> spool;
};

/// Where the clips of one Collector come from.
struct Origin {
  std::string name{};   ///< The file without its extension, or the group.
  std::string shown{};  ///< For messages.
  PathPattern::Fields fields{};
  std::string path{};  ///< `name`, after the folders above it.
};

/// The Sink for one file or group.
class Collector final : public Sink {
 public:
  Collector(const ReadingRules& rules, const Origin& origin, Harvest& harvest)
      : rules_(rules), origin_(origin), harvest_(harvest) {}

  void add(Clip clip, const Space& space) override;
  void add(Recording recording, const Space& space) override;
  void add_stills(Recording recording, const Space& space) override;
  void skip(std::string name, std::string reason) override;
  void warn(std::string message) override;
  void note(std::string topic, std::string text) override;

 private:
  void collect(Recording recording, const Space& space, bool stills);
  bool label(Recording& recording);
  void identify(Recording& recording) const;
  void convert(Clip& clip, const Space& space);
  void keep(Clip clip, Piece piece);
  void store(Clip clip, Piece piece);
  void drop(const std::string& name, const std::string& reason);

  const ReadingRules& rules_;
  const Origin& origin_;
  Harvest& harvest_;
};

}  // namespace skelkern
