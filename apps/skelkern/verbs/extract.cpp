#include <charconv>

#include "frame/verb.hpp"
#include "options/input_options.hpp"
#include "options/recipe_options.hpp"
#include "skelkern/files.hpp"
#include "skelkern/resources.hpp"

namespace skelkern::cli {
namespace {

Shard parse_shard(std::string_view text) {
  const auto whole_number = [](std::string_view digits) {
    int number = 0;
    const char* end = digits.data() + digits.size();
    return std::from_chars(digits.data(), end, number).ptr == end ? number : 0;
  };
  const auto slash = text.find('/');
  const Shard shard{whole_number(text.substr(0, slash)), whole_number(text.substr(slash + 1))};
  if (slash == std::string_view::npos || shard.number < 1 || shard.number > shard.count) {
    fail<UsageError>("--shard: expected I/N with I from 1 to N, such as 3/8, not '{}'", text);
  }
  return shard;
}

void run_extract(Command& command) {
  std::filesystem::path data;
  std::filesystem::path output;
  std::string shard = "1/1";
  command.argument("DATA", &data, "A folder, a file or an archive");
  command
      .option("-o,--output", "FEATURES.h5", &output,
              "The feature file. If a run is interrupted, the same command resumes it")
      .required();
  command.option(
      "--shard", "I/N", &shard,
      "Only the Ith of N parts of the clips, counted from 1; `skelkern merge` joins them");
  const RecipeOptions recipe_options(command);
  const InputOptions input(command);
  command.example("MSRAction3D/ --preset sck -o features.h5");
  command.example("ntu.h5 --shard 3/8 -o part3.h5");
  const Job job = command.parse();

  ExtractOptions options{.shard = parse_shard(shard)};
  const Recipe recipe = recipe_options.recipe();
  const Dataset clips = input.open(data, job.run, output);
  options.benchmark = clips.benchmark();
  const Extraction done = extract(clips, recipe, output, options, job.run);
  if (job.json) {
    return print_json({{"clips", done.clips},
                       {"dimensions", done.dimensions},
                       {"resumed", done.resumed},
                       {"recipe", recipe_options.name()},
                       {"output", output.string()}});
  }
  if (done.resumed > 0)
    say("Resumed: an earlier run had finished {}.", counted(done.resumed, "clip"));
  say("Wrote {} of {} to {} ({}).", counted(done.clips, "clip"),
      counted(done.dimensions, "dimension"), output.string(),
      byte_size(std::filesystem::file_size(output)));
}

}  // namespace

extern const Verb extract_verb = {"Write each clip's descriptors to HDF5, for other tools",
                                  run_extract};

}  // namespace skelkern::cli
