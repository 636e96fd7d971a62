#include "options/background.hpp"

#include "skelkern/resources.hpp"
#include "skelkern/stream.hpp"

namespace skelkern::cli {

Model with_background(const Model& model, const Dataset& data, const std::filesystem::path& path,
                      ReadOptions options, const RunOptions& run) {
  bool cut = false;
  std::size_t values = 0;
  for (const ClipInfo& clip : data.infos()) {
    cut = cut || clip.name.find('@') != std::string::npos;  // as in s01_e01@252-390
    values += std::size_t{3} * clip.people * clip.frames * data.layout()->size();
  }
  constexpr std::size_t bytes_a_value = 10 * sizeof(float);  // with the background, and copies
  const bool can_reread = is_directory(path) || is_regular_file(path);
  if (!cut || !can_reread) return learn_stream(model, data, run);
  if (values * bytes_a_value > memory_allowance(run)) {
    run.warn(
        "the whole recordings do not fit in memory, so `stream` will not know their background");
    return learn_stream(model, data, run);
  }
  options.window = options.stride = "";
  RunOptions quiet = run;  // the first reading gave the warnings
  quiet.on_warning = nullptr;
  return learn_stream(model, read_recordings(path, options, quiet), run);
}

}  // namespace skelkern::cli
