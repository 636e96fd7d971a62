#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "formats/lines/json_line.hpp"
#include "reading/format.hpp"

namespace skelkern {

using TakeFrame = std::function<void(JsonLine frame, std::size_t line)>;
/// Shows every frame in turn. It says where any Error arose, its own or the taker's.
using EachFrame = std::function<void(const TakeFrame& take)>;

/// Gathers lines of one joint each into frames, in whatever order they come. The file must outlive
/// the result.
EachFrame joined_by_moment(const EachFrame& each_joint, const InputFile& file);

/// Goes through the frames twice, to find their layout and then to make them the rows of a table,
/// so that they get all of its rules. `bytes` is the size of what they come from.
void read_frames_as_table(const EachFrame& each_frame, const InputFile& file, std::size_t bytes,
                          const Reading& reading, Sink& sink);

/// Runs `action`, and puts `where()` before the message of an Error from it.
template <class Where, class Action>
void saying_where(const Where& where, const Action& action) {
  try {
    action();
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    throw Error(where() + ": " + error.what());
  }
}

}  // namespace skelkern
