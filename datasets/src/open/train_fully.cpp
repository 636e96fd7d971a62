#include "skelkern/dataset.hpp"
#include "skelkern/resources.hpp"
#include "skelkern/stream.hpp"

namespace skelkern {
namespace {

bool has_spans(const RecordingSource& recordings) {
  for (std::size_t index = 0; index < recordings.size(); ++index) {
    if (!recordings.spans(index).empty()) return true;
  }
  return false;
}

// Hours of recordings have so many spans that, given the room, their kernel would grow as the
// square.
RunOptions modest(RunOptions run) {
  constexpr std::size_t most_bytes = 3'500'000'000;
  if (run.memory == 0 && memory_allowance(run) > most_bytes) run.memory = most_bytes;
  return run;
}

}  // namespace

Model train_fully(const Dataset& data, const ClipSource& clips, const Recipe& recipe,
                  const RunOptions& run) {
  const RunOptions own = has_spans(data.recordings()) ? modest(run) : run;
  return remember_input(learn_stream(train(clips, recipe, own), data.recordings(), own), data);
}

}  // namespace skelkern
