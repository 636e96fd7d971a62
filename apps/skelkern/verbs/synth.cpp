#include "skelkern/synth.hpp"

#include <map>

#include "frame/verb.hpp"
#include "skelkern/dataset.hpp"

namespace skelkern::cli {
namespace {

struct SynthRequest {
  std::filesystem::path output{};
  std::string format{};
  SynthOptions set{};
  NtuSynthOptions ntu{};
};

void declare_synth_options(Command& command, SynthRequest& request) {
  SynthOptions& set = request.set;
  command.option("-o,--output", "PATH", &request.output, "A .h5 or .csv file, or a new folder")
      .required();
  command.option("--format", "NAME", &request.format, "Write a folder of this benchmark's files")
      .one_of({"florence3d", "utkinect", "msr-action3d", "ntu"});
  command.option("--seed", "N", &set.seed, "The same seed gives the same clips").show_default();
  command.number("--noise", "X", &set.noise, {0, 100}, "Scales the sensor's errors; 0 for none");

  command.section("A set of any size");
  const std::vector<Option> sizes{
      command.option("--clips", "N", &set.clips, "By default, two for each class and subject")
          .within({1, 1e7}),
      command
          .option("--classes", "N", &set.classes,
                  "By default 12, or as many as the benchmark of --format has")
          .within({1, 120}),
      command
          .option("--paired-classes", "N", &set.paired_classes, "How many of them have two people")
          .within({0, 45}),
      command.number("--subjects", "N", &set.subjects, {1, 999},
                     "People who differ in build, tempo and style"),
      command.number("--frames", "N", &set.frames, {1, 1e5}, "The median length of a clip"),
      command
          .option("--layout", "NAME", &set.layout,
                  "kinect-v1, kinect-v2, florence3d or msr-action3d")
          .show_default()};

  command.section("A set the size of NTU RGB+D");
  const Option ntu = command
                         .option("--ntu", "N", &request.ntu.classes,
                                 "The clip count, names and splits of NTU 60 or 120")
                         .one_of({"60", "120"});
  command.option("--fraction", "X", &request.ntu.fraction, "Keep this share of its clips")
      .needs(ntu);
  for (const Option& size : sizes) ntu.excludes(size);

  command.example("-o clips.h5");
  command.example("-o clips.csv --clips 500 --classes 20 --layout kinect-v2");
  command.example("-o msr/ --format msr-action3d");
  command.example("-o ntu60.h5 --ntu 60");
  command.example("-o skeletons/ --ntu 60 --fraction 0.01 --format ntu");
}

std::unique_ptr<ClipSource> requested_clips(const Command& command, SynthRequest& request) {
  if (command.given("--ntu")) {
    if (!request.format.empty() && request.format != "ntu") {
      fail<UsageError>("--ntu writes .h5, .csv or --format ntu, not --format {}", request.format);
    }
    request.ntu.seed = request.set.seed;
    request.ntu.noise = request.set.noise;
    return synthesise_ntu(request.ntu);
  }
  if (!request.format.empty()) {
    if (command.given("--layout")) fail<UsageError>("--format settles the layout; drop --layout");
    const std::map<std::string, int> usual_classes{
        {"florence3d", 9}, {"utkinect", 10}, {"msr-action3d", 20}, {"ntu", 60}};
    if (!command.given("--classes")) request.set.classes = usual_classes.at(request.format);
    if (request.format == "ntu" && !command.given("--paired-classes")) {
      request.set.paired_classes = request.set.classes * 11 / 60;
    }
  }
  return synthesise(request.set);
}

void run_synth(Command& command) {
  SynthRequest request;
  declare_synth_options(command, request);
  const Job job = command.parse();

  const auto clips = requested_clips(command, request);
  if (request.format.empty()) {
    if (!request.output.has_extension()) {
      fail<UsageError>("{}: expected a name ending in .h5 or .csv, or --format for a folder",
                       request.output.string());
    }
    write_clips(*clips, request.output, job.run);
  } else if (command.given("--ntu")) {
    write_synthetic(request.ntu, request.output, job.run);
  } else {
    write_synthetic(request.set, request.format, request.output, job.run);
  }

  if (job.json) {
    print_json(
        {{"output", request.output.string()}, {"clips", clips->size()}, {"synthetic", true}});
  } else {
    say("Wrote {} to {}.", counted(clips->size(), "synthetic clip"), request.output.string());
  }
}

}  // namespace

extern const Verb synth_verb = {"Make seeded synthetic clips, in our forms or a benchmark's",
                                run_synth};

}  // namespace skelkern::cli
