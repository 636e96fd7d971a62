#include "pages/viewer.hpp"

#include <optional>

#include "output/console.hpp"
#include "pages/motion.hpp"
#include "skelkern/describer.hpp"
#include "skelkern/error.hpp"
#include "skelkern/output.hpp"
#include "skelkern/resources.hpp"

namespace skelkern::pages {
namespace {

using cli::Json;

Json reading_notes_json(const Dataset& data, const std::vector<std::string>& recipe_notes) {
  Json notes = Json::array({{"format", data.format()}});
  for (const Note& note : data.notes()) notes += {note.topic, cli::with_flags(note.text)};
  for (const std::string& note : recipe_notes) notes += {"recipe", cli::with_flags(note)};
  return notes;
}

}  // namespace

std::size_t write_viewer(const Dataset& data, const std::string& title, const Recipe& recipe,
                         const std::string& recipe_name, double megabytes,
                         const std::filesystem::path& path, const RunOptions& run) {
  std::set<std::size_t> all;
  for (std::size_t clip = 0; clip < data.size(); ++clip) all.insert(clip);
  const Allowance allowance = allow(data, all, megabytes * 1e6 / 2, run);  // raw and prepared
  // Data that a recipe cannot take is what people most need to look at, so a refusal is shown on
  // the page and stops nothing.
  std::optional<Describer> describer;
  std::vector<std::string> notes;
  try {
    notes = describer.emplace(recipe, data).notes();
  } catch (const Error& error) {
    notes = {cli::with_flags(error.what())};
  }

  Json::array_t clips(allowance.clips.size());
  std::vector<LayoutPtr> prepared_layouts(clips.size());
  parallel_for(clips.size(), run, "drawing clips", [&](std::size_t i) {
    const ClipInfo& info = data.infos()[allowance.clips[i]];
    const Clip clip = data.clip(allowance.clips[i]);
    clips[i] = {{"name", info.name}, {"label", info.label}, {"subject", info.subject}};
    clips[i]["raw"] = motion_json(clip, allowance.most_frames);
    try {
      if (!describer) throw Error(notes.front());
      const Clip prepared = describer->prepared(clip);
      clips[i]["prepared"] = motion_json(prepared, allowance.most_frames);
      prepared_layouts[i] = prepared.layout;
    } catch (const Error& error) {
      clips[i]["refusal"] = cli::with_flags(error.what());
    }
  });
  std::erase(prepared_layouts, nullptr);

  Json page = {{"title", title},
               {"recipe", recipe_name},
               {"total", data.size()},
               {"notes", reading_notes_json(data, notes)},
               {"layout", layout_json(*data.layout())},
               {"prepared_layout",
                prepared_layouts.empty() ? Json() : Json(layout_json(*prepared_layouts[0]))}};
  page["clips"] = std::move(clips);
  write_file(path, page_of("viewer.js", page));
  return allowance.clips.size();
}

}  // namespace skelkern::pages
