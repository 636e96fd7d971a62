#include "open/habits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "codecs/text/words.hpp"
#include "formats/tables/vocabulary.hpp"
#include "layouts/upright.hpp"
#include "open/arrays/joint_heights.hpp"
#include "open/arrays/picture_place.hpp"
#include "open/files/guesses.hpp"
#include "open/frames/mending.hpp"
#include "reading/names.hpp"

namespace skelkern {
namespace {

constexpr std::array<std::pair<const char*, std::string ReadOptions::*>, 4> words_about_files{
    {{"format", &ReadOptions::format},
     {"layout", &ReadOptions::layout},
     {"picture_size", &ReadOptions::picture_size},
     {"units", &ReadOptions::units}}};

double habit_number(const InputHabits& all, const std::string& name) {
  const double number = number_in(habit(all, name)).value_or(0);
  return std::abs(number) <= 1e6 ? number : 0;
}

// Of two choices ROLE=NAME. Any number of columns may be skipped.
bool overrules(std::string_view given, std::string_view remembered) {
  const auto role = [](std::string_view choice) {
    return meaning_of(choice.substr(0, choice.find('='))).role;
  };
  const auto name = [](std::string_view choice) {
    return letters_of(choice.substr(choice.find('=') + 1));
  };
  return name(given) == name(remembered) ||
         (role(given) == role(remembered) && role(given) != Role::skip);
}

// Clips that were stored as windows show it by their names: most are as long as
// the one before, and start within it or right after it.
void recall_windows(std::span<const ClipInfo> clips, InputHabits& all) {
  std::vector<std::pair<int, int>> windows;  // length and stride
  for (std::size_t i = 1; i < clips.size(); ++i) {
    const ClipInfo& before = clips[i - 1];
    const auto earlier = range_in_name(before.name);
    const auto later = range_in_name(clips[i].name);
    if (!earlier || !later || recording_in_name(before.name) != recording_in_name(clips[i].name) ||
        before.label != clips[i].label || std::abs(before.frames - clips[i].frames) > 1) {
      continue;
    }
    const double numbers_a_frame =
        before.frames > 1 ? (earlier->second - earlier->first) / (before.frames - 1) : 1;
    const double stride = std::round((later->first - earlier->first) / numbers_a_frame);
    if (stride >= 1 && stride <= before.frames)
      windows.emplace_back(before.frames, static_cast<int>(stride));
  }
  if (3 * windows.size() < clips.size()) return;
  std::ranges::sort(windows);
  const auto [length, stride] = windows[windows.size() / 2];
  if (std::ranges::max(clips, {}, &ClipInfo::frames).frames > 1.2 * length) return;
  all["window"] = std::to_string(length);
  all["stride"] = std::to_string(stride);
}

bool some_lie_down(const ClipSource& clips) {
  std::size_t sampled = 0;
  std::size_t lying = 0;
  for (std::size_t index = 0; index < clips.size(); index += sample_stride(clips.size())) {
    ++sampled;
    lying += Posture(clips.clip(index)).along("y") < 0.5 ? 1 : 0;
  }
  return 50 * lying >= sampled;
}

// As they are in clip files that the first readers made.
bool has_hands_apart(const ClipSource& clips) {
  for (std::size_t index = 0; index < clips.size(); index += sample_stride(clips.size())) {
    if (Clip clip = clips.clip(index); attach_hands(clip)) return true;
  }
  return false;
}

// What will tell an array as the tracker gave it from one that has been turned upright.
void note_standing(const ClipSource& clips, InputHabits& all) {
  constexpr int most_frames = 300;
  std::vector<Clip> sample;
  PicturePlace place;
  for (std::size_t index = 0; index < clips.size(); index += sample_stride(clips.size()))
    place.add(sample.emplace_back(
        clips.part(index, 0, std::min(clips.infos()[index].frames, most_frames))));
  if (place.is_turned()) all[habits::picture] = place.in_pixels() ? "pixels" : "shares";
  if (const auto joints = top_and_bottom(sample)) {
    all[habits::top] = clips.layout()->joints[joints->first];
    all[habits::bottom] = clips.layout()->joints[joints->second];
  }
}

}  // namespace

std::string_view habit(const InputHabits& all, const std::string& name) {
  const auto found = all.find(name);
  return found == all.end() ? std::string_view() : found->second;
}

std::string form_of(std::string_view format, std::string_view head) {
  if (format == "csv" && letters_of(head.substr(0, 64)).starts_with("cliplabelsubjectframe"))
    return "own csv";
  if (format == "json") return "jsonl";
  return std::string(format == "openpose-hands" ? "openpose" : format);
}

InputHabits habits_of(const ReadOptions& options, const std::string& form, bool timed) {
  InputHabits all{{habits::form, form},           {"window", options.window},
                  {"stride", options.stride},     {"axes", options.axes},
                  {habits::given_up, options.up}, {"columns", joined(options.columns, "\n")}};
  for (const auto& [name, option] : words_about_files) all[name] = options.*option;
  if (options.stills) all["stills"] = "yes";
  if (options.mirror) all["mirror"] = *options.mirror ? "yes" : "no";
  if (options.min_confidence) all["min_confidence"] = fmt::format("{}", *options.min_confidence);
  if (options.frames_per_row > 0) all["frames_per_row"] = std::to_string(options.frames_per_row);
  if (options.rate > 0) all[timed ? "rate" : habits::usual_rate] = fmt::format("{}", options.rate);
  std::erase_if(all, [](const auto& entry) { return entry.second.empty(); });
  return all;
}

ReadOptions with_habits_of_form(ReadOptions options, const std::string& form) {
  InputHabits& all = options.habits;
  const bool same_form = habit(all, habits::form) == form;
  // Bodies are held against the model's where nothing else says whether they are mirrored.
  if (options.mirror || (same_form && !all.contains("mirror"))) all.erase(habits::handed);
  if (!same_form) {
    std::erase_if(all, [](const auto& entry) {
      const std::array of_any_form{habits::joints, habits::handed, habits::y_first,
                                   habits::hands_apart, habits::readers};
      return std::ranges::count(of_any_form, entry.first) == 0;
    });
    return options;
  }
  // New files need not have the labels' column, nor be a stack, so these end in `?`: if it fits.
  if (options.axes.empty() && all.contains("axes")) options.axes = all["axes"] + '?';
  const auto given = options.columns;
  for (const auto choice : split(habit(all, "columns"), '\n')) {
    if (!choice.empty() &&
        std::ranges::none_of(given, [&](const auto& own) { return overrules(own, choice); }))
      options.columns.push_back(std::string(choice) + '?');
  }
  for (const auto& [name, option] : words_about_files) {
    if ((options.*option).empty()) options.*option = habit(all, name);
  }
  if (!options.mirror && all.contains("mirror")) options.mirror = all["mirror"] == "yes";
  if (options.rate == 0) options.rate = habit_number(all, "rate");
  if (options.frames_per_row == 0)
    options.frames_per_row = static_cast<int>(habit_number(all, "frames_per_row"));
  return options;
}

InputHabits input_habits(const Dataset& data) {
  InputHabits all = data.habits();
  // Arrays bring the habits of their source, but may have been changed since.
  for (const char* seen :
       {habits::lies_down, habits::handed, habits::picture, habits::top, habits::bottom})
    all.erase(seen);
  if (!all.contains("window") && !all.contains("stills")) recall_windows(data.infos(), all);
  if (all.contains(habits::given_up)) all[habits::usual_up] = all[habits::given_up];
  if (all.contains(habits::usual_up) && some_lie_down(data)) all[habits::lies_down] = "yes";
  if (habit(all, habits::usual_up) == "-x") all[habits::y_first] = "yes";
  if (has_hands_apart(data)) all[habits::hands_apart] = "yes";
  note_standing(data, all);
  const double handed = usual_fit(sampled_fits(data)).handed;
  if (std::abs(handed) > clearly_handed) all[habits::handed] = handed > 0 ? "1" : "-1";
  return all;
}

Model remember_input(const Model& model, const Dataset& trained_on) {
  return model.with_habits(input_habits(trained_on));
}

ReadOptions options_for(const Model& model, ReadOptions given) {
  return options_for(*model.layout(), model.habits(), std::move(given));
}

ReadOptions options_for(const Layout& layout, const InputHabits& trained, ReadOptions given) {
  InputHabits& all = given.habits = trained;
  all[habits::joints] = layout.name;
  if (is_of_first_release(all)) all[habits::hands_apart] = "yes";
  if (given.window.empty() && !given.stills) {
    given.window = habit(all, "window");
    if (given.stride.empty()) given.stride = habit(all, "stride");
    given.stills = all.contains("stills");
  }
  if (!given.min_confidence && all.contains("min_confidence"))
    given.min_confidence = habit_number(all, "min_confidence");
  return given;
}

}  // namespace skelkern
