#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layouts/upright.hpp"
#include "open/files/spool.hpp"
#include "reading/format.hpp"

namespace skelkern {

/// The frames of a recording that make a clip.
struct Cut {
  int first = 0;
  int count = 0;
  int span = -1;  ///< The one that it lies in, if any.
  /// Its first and last frame numbers, unless it goes by the recording's own name.
  std::optional<std::pair<std::int64_t, std::int64_t>> numbers{};
};

/// A recording as parsed, with what is needed to settle its name, label and axes among the others.
struct Piece {
  Spool::Ticket ticket{};
  std::vector<LabelledSpan> spans{};
  std::vector<Cut> cuts{};
  std::string origin{};      ///< Its file without the extension, or its group.
  std::string keyed_path{};  ///< If it lies under keys in its file: its path with these as folders.
  const UpAxis* up = nullptr;  ///< Null until judged.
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

  // As gather_takes found.
  const UpAxis* judged_up = nullptr;  ///< If it was judged from the bodies.
  bool mirrored = false;
  bool stills = false;

  void note(Note added);
  /// Lists a row of a side table, with a warning.
  void skip_row(Skipped row);
  void absorb(Harvest other);
};

}  // namespace skelkern
