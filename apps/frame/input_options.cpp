#include "frame/input_options.hpp"

#include "base/text.hpp"

namespace skelkern::cli {

InputOptions::InputOptions(Command& command) : command_(command) {
  command.section("Input");
  command
      .option("--subjects", "LIST", &options_.subjects, "Keep only these subjects, such as 1,3,5")
      .comma_separated();
  command.option("--labels", "FILE", &options_.labels,
                 "A table of labels, with or without start and end, or a benchmark's own list");
  command.option("--pattern", "TEXT", &options_.pattern,
                 "Labels and subjects from the end of each path: '{label}/{subject}_*.csv'");
  command.option("--column", "ROLE=NAME", &options_.columns,
                 "What a table's column is, such as label=exercise; may be repeated");
  command.option("--layout", "NAME|FILE", &options_.layout,
                 "A TOML file that describes the joints, or one of " + joined(layout_names()));
  command.option("--format", "NAME", &options_.format,
                 "If it is not recognised: one of " + joined(format_names()));
  command.option("--up", "AXIS", &options_.up, "The axis that points up in the files: y, -y or z");
  command.option("--units", "UNIT", &options_.units, "The files' unit of length: m, cm, mm or in");
  command.option("--rate", "FPS", &options_.rate, "Frames a second, in place of the files' times")
      .within({1e-3, 1e6});
  command.option("--min-confidence", "C", &min_confidence_,
                 "Joints with less confidence are missing; 0.3 unless given");
  command.option("--window", "LENGTH", &options_.window,
                 "Cut recordings into windows of so many frames (45) or seconds (1.5s)");
  command.option("--stride", "LENGTH", &options_.stride,
                 "From one window to the next; half a window unless given");
  command.flag("--skip-bad", &options_.skip_bad, "List damaged files and go on without them");
  command.section("Options");
}

ReadOptions InputOptions::options() const {
  ReadOptions options = options_;
  if (command_.given("--min-confidence")) options.min_confidence = min_confidence_;
  return options;
}

}  // namespace skelkern::cli
