#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "skelkern/dataset.hpp"

namespace skelkern {

/// A table read line by line, as from a pipe: the header, if it has one, then a frame a line.
class TableStream {
 public:
  /// `source` names the input in messages.
  TableStream(const ReadOptions& options, std::string source);
  TableStream(const TableStream&) = delete;
  TableStream& operator=(const TableStream&) = delete;
  ~TableStream();

  /// One frame, upright, with its number (the source's, or else counted from 0), its time once the
  /// unit is known, and the row's clip name and label. Nothing for a blank, title or header line.
  /// Throws Error, naming the line; if ready(), the stream can go on with the next.
  std::optional<Clip> feed(std::string_view line);
  /// Whether the columns and the encoding have been understood.
  bool ready() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace skelkern
