#include "skelkern/error.hpp"

#include <algorithm>
#include <array>

namespace skelkern {
namespace {

// Anything else between the marks is the user's own text.
constexpr auto setting_names = std::to_array<std::string_view>({"axes",
                                                                "columns",
                                                                "dimensions",
                                                                "encoding",
                                                                "fill_down",
                                                                "folds",
                                                                "format",
                                                                "frames_per_row",
                                                                "labels",
                                                                "layout",
                                                                "mean_weight",
                                                                "memory",
                                                                "min_confidence",
                                                                "mirror",
                                                                "numeric",
                                                                "order",
                                                                "pattern",
                                                                "picture_size",
                                                                "preset",
                                                                "protocol",
                                                                "queries",
                                                                "rate",
                                                                "same",
                                                                "scatter_weight",
                                                                "set",
                                                                "shard",
                                                                "shots",
                                                                "skip_bad",
                                                                "stills",
                                                                "stride",
                                                                "subjects",
                                                                "train_subjects",
                                                                "units",
                                                                "up",
                                                                "ways",
                                                                "window"});

}  // namespace

std::string spell_settings(std::string_view message,
                           const std::function<std::string(const Setting&)>& spell) {
  constexpr std::string_view opening = "‹", closing = "›";
  std::string spelt;
  for (auto at = message.find(opening); at != std::string::npos; at = message.find(opening)) {
    spelt += message.substr(0, at);
    message.remove_prefix(at + opening.size());
    const auto inside = message.substr(0, message.find(closing));
    const auto name = inside.substr(0, inside.find('='));
    if (inside == message || std::ranges::count(setting_names, name) == 0) {
      spelt += opening;
      continue;
    }
    const auto value = inside.substr(std::min(name.size() + 1, inside.size()));
    spelt += spell({std::string(name), std::string(value)});
    message.remove_prefix(inside.size() + closing.size());
  }
  return spelt.append(message);
}

std::vector<Setting> Error::settings() const {
  std::vector<Setting> named;
  spell_settings(what(), [&](const Setting& setting) { return named.emplace_back(setting).name; });
  return named;
}

}  // namespace skelkern
