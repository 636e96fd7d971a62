#include "frame/verb.hpp"
#include "options/output_path.hpp"
#include "skelkern/files.hpp"

namespace skelkern::cli {
namespace {

void run_merge(Command& command) {
  std::vector<std::filesystem::path> parts;
  std::filesystem::path output;
  command.argument("PARTS", &parts, "Feature files from `skelkern extract --shard`, in any order");
  command.option("-o,--output", "FEATURES.h5", &output, "The feature file to write").required();
  command.example("part*.h5 -o features.h5");
  const Job job = command.parse();

  check_output(command, output);
  const Extraction done = merge_features(parts, output, job.run);
  if (job.json) {
    return print_json(
        {{"clips", done.clips}, {"dimensions", done.dimensions}, {"output", output.string()}});
  }
  say("Merged {} into {}: {} of {}.", counted(parts.size(), "file"), output.string(),
      counted(done.clips, "clip"), counted(done.dimensions, "dimension"));
}

}  // namespace

extern const Verb merge_verb = {"Join the shards of an extraction into one feature file",
                                run_merge};

}  // namespace skelkern::cli
