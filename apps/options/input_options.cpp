#include "options/input_options.hpp"

#include "options/output_path.hpp"

namespace skelkern::cli {

InputOptions::InputOptions(Command& command) : command_(command) {
  command.section("Input");
  command
      .option("--subjects", "LIST", &options_.subjects, "Keep only these subjects, such as 1,3,5")
      .comma_separated();
  command.option("--labels", "FILE", &options_.labels,
                 "A table of labels or spans, a folder of them, or a benchmark's own list");
  command.option("--pattern", "TEXT", &options_.pattern,
                 "Labels and subjects from the end of each path: '{label}/{subject}_*.csv'");
  command.option("--column", "ROLE=NAME", &options_.columns,
                 "What a column or an array is, such as label=exercise; may be repeated");
  command.option("--layout", "NAME|FILE", &options_.layout,
                 "A TOML file that describes the joints, or one of " + joined(layout_names()));
  command.option("--format", "NAME", &options_.format,
                 "If it is not recognised: one of " + joined(format_names()));
  command.option("--up", "AXIS", &options_.up,
                 "The axis that points up in the files, such as y, -y or z");
  command.option("--units", "UNIT", &options_.units, "The files' unit of length: m, cm, mm or in");
  command.option("--picture-size", "WxH", &options_.picture_size,
                 "The picture that coordinates from 0 to 1 are shares of, such as 1280x720");
  command.option("--rate", "FPS", &options_.rate, "Frames a second, in place of the files' times")
      .within({1e-3, 1e6});
  command.option("--min-confidence", "C", &min_confidence_,
                 "Joints with less confidence are missing; 0.3 unless given");
  command.option("--window", "LENGTH", &options_.window,
                 "Cut recordings into windows of so many frames (45) or seconds (1.5s), or none");
  command.option("--stride", "LENGTH", &options_.stride,
                 "From one window to the next; half a window unless given");
  command.flag("--stills", &options_.stills, "Make each row, or each frame, a clip of its own");
  command.flag("--fill-down", &options_.fill_down,
               "In a table, an empty label, subject or clip repeats the one above it");
  command
      .option("--frames-per-row", "N", &options_.frames_per_row,
              "Each row of a table is a whole clip of N frames")
      .within({1, 20'000});
  command.option("--axes", "LIST", &options_.axes,
                 "An array's axes in order, among clips, people, frames, joints and values");
  command.option("--mirror", "WORD", &mirror_, "Whether the files hold the bodies' mirror image")
      .one_of({"yes", "no"});
  command.option("--encoding", "NAME", &options_.encoding,
                 "Of text and file names that are not UTF-8, such as cp1252, cp1251 or gbk");
  command.flag("--skip-bad", &options_.skip_bad,
               "List damaged files and rows, and go on without them");
  command.section("Options");
}

ReadOptions InputOptions::options() const {
  ReadOptions options = options_;
  if (command_.given("--min-confidence")) options.min_confidence = min_confidence_;
  if (!mirror_.empty()) options.mirror = mirror_ == "yes";
  return options;
}

Dataset InputOptions::open(const std::filesystem::path& path, const RunOptions& run,
                           const std::filesystem::path& output) const {
  check_output(command_, output);
  Dataset data = open_dataset(path, options(), run);
  data.check_not_replaced(output);
  return data;
}

}  // namespace skelkern::cli
