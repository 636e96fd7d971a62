#pragma once

#include <string_view>

#include "output/text.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern::cli {

/// Thrown when whoever reads stdout has gone, as `head` does. It ends the program quietly.
struct OutputClosed {};

/// Writes to stdout at once, unbuffered. Throws Error if that fails.
void write_output(std::string_view text);

/// A line of stdout, made printable.
void write_line(std::string_view line);

template <class... Args>
void say(fmt::format_string<Args...> line, Args&&... args) {
  write_line(fmt::format(line, std::forward<Args>(args)...));
}

/// `skelkern: KIND: MESSAGE` on stderr.
void write_diagnostic(std::string_view kind, std::string_view message);

/// Sends warnings to stderr, each once, and progress too if that is a terminal.
RunOptions console_run_options();
void clear_progress();

}  // namespace skelkern::cli
