#include "pages/viewer.hpp"

#include <optional>

#include "frame/console.hpp"
#include "pages/motion.hpp"
#include "skelkern/describer.hpp"
#include "skelkern/error.hpp"
#include "skelkern/resources.hpp"

namespace skelkern::pages {
namespace {

using cli::Json;

/// Data that a recipe cannot take is what people most need to look at, so a refusal is shown on
/// the page and stops nothing.
class Preparer {
 public:
  Preparer(const Recipe& recipe, const ClipSource& clips) {
    try {
      describer_.emplace(recipe, clips);
    } catch (const Error& error) {
      refusal_ = cli::with_flags(error.what());
    }
  }

  std::vector<std::string> notes() const {
    return describer_ ? describer_->notes() : std::vector{refusal_};
  }

  /// Adds `prepared` or `refusal` to a clip's entry. Returns the prepared clip's layout, if any.
  LayoutPtr add_to(Json& entry, const Clip& clip, int most_frames) const {
    try {
      if (!describer_) throw Error(refusal_);
      const Clip prepared = describer_->prepared(clip);
      entry["prepared"] = motion_json(prepared, most_frames);
      return prepared.layout;
    } catch (const Error& error) {
      entry["refusal"] = cli::with_flags(error.what());
      return nullptr;
    }
  }

 private:
  std::optional<Describer> describer_;
  std::string refusal_;
};

Json reading_notes_json(const Dataset& data, const Preparer& preparer) {
  Json notes = Json::array({{"format", data.format()}});
  for (const Note& note : data.notes()) notes += {note.topic, cli::with_flags(note.text)};
  for (const std::string& note : preparer.notes()) notes += {"recipe", cli::with_flags(note)};
  return notes;
}

}  // namespace

std::size_t write_viewer(const Dataset& data, const Recipe& recipe, const ViewerOptions& options,
                         const std::filesystem::path& path, const RunOptions& run) {
  std::set<std::size_t> all;
  for (std::size_t clip = 0; clip < data.size(); ++clip) all.insert(clip);
  const Allowance allowance =
      allow(data, all, options.megabytes * 1e6 / 2, run);  // raw and prepared
  const Preparer preparer(recipe, data);

  Json::array_t clips(allowance.clips.size());
  std::vector<LayoutPtr> prepared_layouts(clips.size());
  parallel_for(clips.size(), run, "drawing clips", [&](std::size_t i) {
    const ClipInfo& info = data.infos()[allowance.clips[i]];
    const Clip clip = data.clip(allowance.clips[i]);
    clips[i] = {{"name", info.name}, {"label", info.label}, {"subject", info.subject}};
    clips[i]["raw"] = motion_json(clip, allowance.most_frames);
    prepared_layouts[i] = preparer.add_to(clips[i], clip, allowance.most_frames);
  });
  std::erase(prepared_layouts, nullptr);

  Json page = {{"title", options.title},
               {"recipe", options.recipe_name},
               {"total", data.size()},
               {"notes", reading_notes_json(data, preparer)},
               {"layout", layout_json(*data.layout())},
               {"prepared_layout",
                prepared_layouts.empty() ? Json() : Json(layout_json(*prepared_layouts[0]))}};
  page["clips"] = std::move(clips);
  write_page(path, "viewer.js", page);
  return allowance.clips.size();
}

}  // namespace skelkern::pages
