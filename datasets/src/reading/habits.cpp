#include "reading/habits.hpp"

#include <fmt/core.h>

#include <array>

#include <algorithm>
#include "base/text.hpp"
#include "reading/guesses.hpp"
#include "reading/mending.hpp"
#include "reading/upright.hpp"
#include "text/words.hpp"

namespace skelkern {
namespace {

constexpr std::array<std::pair<const char*, std::string ReadOptions::*>, 5> words_about_files{
    {{"format", &ReadOptions::format},
     {"layout", &ReadOptions::layout},
     {"up", &ReadOptions::up},
     {"units", &ReadOptions::units},
     {"axes", &ReadOptions::axes}}};

double habit_number(const InputHabits& all, const std::string& name) {
  const double number = number_in(habit(all, name)).value_or(0);
  return std::abs(number) <= 1e6 ? number : 0;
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

}  // namespace

std::string_view habit(const InputHabits& all, const std::string& name) {
  const auto found = all.find(name);
  return found == all.end() ? std::string_view() : found->second;
}

std::string form_of(std::string_view format, std::string_view head) {
  if (format == "csv" && letters_of(head.substr(0, 64)).starts_with("cliplabelsubjectframe"))
    return "own csv";
  return std::string(format == "openpose-hands" ? "openpose" : format);
}

InputHabits habits_of(const ReadOptions& options, const std::string& form, bool timed) {
  InputHabits all{{habits::form, form},
                  {"window", options.window},
                  {"stride", options.stride},
                  {"columns", joined(options.columns, "\n")}};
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
  if (habit(all, habits::form) != form) {
    std::erase_if(all, [](const auto& entry) {
      const std::array of_any_form{habits::joints, habits::handed, habits::y_first,
                                   habits::hands_apart, habits::readers};
      return std::ranges::count(of_any_form, entry.first) == 0;
    });
    return options;
  }
  all.erase(habits::handed);
  // New files need not have the labels' column, nor be a stack, so these end in `?`: if it fits.
  if (options.axes.empty() && all.contains("axes")) options.axes = all["axes"] + '?';
  if (options.columns.empty() && all.contains("columns")) {
    for (const auto choice : split(all["columns"], '\n'))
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

Model remember_input(const Model& model, const Dataset& trained_on) {
  InputHabits all = trained_on.habits();
  if (all.contains(habits::usual_up) && some_lie_down(trained_on)) all[habits::lies_down] = "yes";
  if (habit(all, "up") == "-x" || habit(all, habits::usual_up) == "-x")
    all[habits::y_first] = "yes";
  if (has_hands_apart(trained_on)) all[habits::hands_apart] = "yes";
  const double handed = usual_fit(sampled_fits(trained_on)).handed;
  if (std::abs(handed) > clearly_handed) all[habits::handed] = handed > 0 ? "1" : "-1";
  return model.with_habits(std::move(all));
}

ReadOptions options_for(const Model& model, ReadOptions given) {
  InputHabits& all = given.habits = model.habits();
  all[habits::joints] = model.layout()->name;
  if (habit(all, habits::readers) == "1") all[habits::hands_apart] = "yes";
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
