#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "skelkern/recording.hpp"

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
  std::string picture_size{};    ///< `1280x720`, of which the coordinates are shares.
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
  bool is_empty = false;  ///< It is a recording, but with no body in any frame.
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

}  // namespace skelkern
