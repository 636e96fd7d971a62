#include "frame/verb.hpp"
#include "options/input_options.hpp"
#include "options/output_path.hpp"

namespace skelkern::cli {
namespace {

void run_convert(Command& command) {
  std::filesystem::path data;
  std::filesystem::path output;
  command.argument("DATA", &data, "A folder, a file or an archive");
  command.option("-o,--output", "FILE", &output, "CLIPS.h5 or CLIPS.csv").required();
  const InputOptions input(command);
  command.example("MSRAction3D/ -o msr.h5");
  command.example("sessions/ --window 1.5s -o windows.csv");
  const Job job = command.parse();

  const Dataset clips = input.open(data, job.run, output);
  check_clips_apart(output, data, clips);
  write_clips(clips, output, job.run);
  if (job.json) return print_json({{"clips", clips.size()}, {"output", output.string()}});
  say("Wrote {} to {}.", counted(clips.size(), "clip"), output.string());
}

}  // namespace

extern const Verb convert_verb = {"Write any input as one HDF5 or CSV file of clips", run_convert};

}  // namespace skelkern::cli
