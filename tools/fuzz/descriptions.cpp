// What users write to describe their data and their model: side tables, layout files, path
// patterns, recipes and their overrides. The name of each file in the input says which it is.

#include "codecs/text/words.hpp"
#include "layouts/layout_file.hpp"
#include "open/labels/path_pattern.hpp"
#include "open/labels/side_table.hpp"
#include "skelkern/error.hpp"
#include "skelkern/known_layouts.hpp"
#include "skelkern/recipe.hpp"
#include "support/reading_case.hpp"

namespace skelkern::fuzz {
namespace {

void label_recording(const InputFile& file) {
  std::vector<std::string> no_choices;
  SideTable table(file.name, false);
  table.add(read_side_rows(file, no_choices));
  for (const bool timed : {true, false}) {
    Recording recording{Clip(builtin_layout("florence3d"), 1, 8)};
    recording.clip.name = "a/take";
    if (timed) recording.clip.times = {0, 0.1, 0.2, 0.2, 0.4, 0.5, 0.9, 1};
    if (!table.apply(recording, "/data/a/labels.000_take.analysis")) continue;
    for (const auto& span : recording.spans) {
      const int first = recording.clip.frames_before(span.start);
      const int count = recording.clip.frames_before(span.end + 1) - first;
      if (count > 0) require_sound(recording.clip.slice(first, count));
    }
  }
}

void respell(const Recipe& recipe) {
  try {
    require(Recipe::from_toml(recipe.toml()) == recipe, "a recipe survives being written out");
  } catch (const Error&) {
    require(false, "a recipe can be read as it was written out");
  }
}

void parse_description(const InputFile& file) {
  const auto lines = split(file.bytes, '\n');
  if (file.name == "labels") label_recording(file);
  if (file.name == "layout.toml") parse_layout_file(file);
  if (file.name == "recipe.toml") respell(Recipe::from_toml(file.bytes));
  if (file.name == "set") respell(preset("sck").with({lines.begin(), lines.end()}));
  if (file.name == "pattern") {
    const PathPattern pattern(lines[0]);
    for (const auto path : lines) pattern.match(path);
  }
}

}  // namespace
}  // namespace skelkern::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skelkern::fuzz;
  try {
    for (const auto& file : parse_case(as_text(data, size)).files) parse_description(file);
  } catch (const skelkern::Error&) {
    return 0;
  }
  return 0;
}
