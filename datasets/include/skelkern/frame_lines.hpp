#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "skelkern/dataset.hpp"

namespace skelkern {

/// Reads frames a line at a time, as from a pipe: the rows of a table, or JSON lines.
class FrameLines {
 public:
  /// `layout` is the model's; joints without names are taken to be its own unless the options say
  /// otherwise. `source` names the input in messages.
  FrameLines(LayoutPtr layout, const ReadOptions& options, std::string source);
  FrameLines(FrameLines&&) noexcept;
  FrameLines& operator=(FrameLines&&) noexcept;
  ~FrameLines();

  /// A clip of one frame for Stream::push, or nothing for a blank line or a header. Where each body
  /// has a line of its own, a frame comes with the first line of the next.
  /// Throws Error, naming the line.
  std::optional<Clip> feed(std::string_view line);
  /// After the last line: the frame that was still being gathered.
  std::optional<Clip> finish();
  /// Whether later lines can be read after an Error. Not so if a table's header was at fault.
  bool can_go_on() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace skelkern
