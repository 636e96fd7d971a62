#pragma once

#include <string>
#include <string_view>

#include "skelkern/dataset.hpp"

namespace skelkern {

/// The entries of InputHabits that are not named after an option. Model files store these names.
namespace habits {
constexpr const char* form = "form";                ///< The kind of file; see form_of.
constexpr const char* joints = "joints";            ///< The name of the model's layout.
constexpr const char* usual_rate = "usual_rate";    ///< The rate of files that had no times.
constexpr const char* given_up = "up";              ///< It overrode the format's own up axis.
constexpr const char* usual_up = "usual_up";        ///< The up axis, as it was given or judged.
constexpr const char* lies_down = "lies_down";      ///< There if some of the people did.
constexpr const char* y_first = "y_first";          ///< There if y came before x.
constexpr const char* hands_apart = "hands_apart";  ///< There if they lacked their arms' depth.
constexpr const char* readers = "readers";  ///< Their version, which the model's file states.
constexpr const char* handed = "handed";    ///< 1 or -1, if the bodies showed it.
constexpr const char* picture = "picture";  ///< `shares` or `pixels`, if the joints lay in one.
constexpr const char* top = "top";          ///< A joint that nearly always lay above…
constexpr const char* bottom = "bottom";    ///< …this one.
/// If it learnt from a Dataset's `clips` in memory, or from `upright` arrays with no more to them.
constexpr const char* arrays = "arrays";
}  // namespace habits

/// Empty if there is no such entry.
std::string_view habit(const InputHabits& all, const std::string& name);

/// Whether these are of a model of release 0.1.0, whose readers took some files in another way.
inline bool is_of_first_release(const InputHabits& all) {
  return habit(all, habits::readers) == "1";
}

/// A format's name, except that the files that we write are forms of their own: they need none
/// of the options that the files of a tracker do. `head` is the start of a file.
std::string form_of(std::string_view format, std::string_view head);

/// The options that bear on the result, as a model keeps them. `timed` is whether the files had
/// times of their own.
InputHabits habits_of(const ReadOptions& options, const std::string& form, bool timed);

/// options_for() a model with this layout and these habits.
ReadOptions options_for(const Layout& layout, const InputHabits& trained, ReadOptions given);

/// Fills in what the options leave unsaid about files, if their habits are of the same form.
ReadOptions with_habits_of_form(ReadOptions options, const std::string& form);

}  // namespace skelkern
