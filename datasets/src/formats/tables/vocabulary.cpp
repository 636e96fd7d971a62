#include "formats/tables/vocabulary.hpp"

#include <algorithm>
#include <array>

#include "codecs/files/input_file.hpp"
#include "codecs/text/words.hpp"
#include "layouts/upright.hpp"
#include "skelkern/layout.hpp"

namespace skelkern {
namespace {

constexpr std::array<std::pair<Role, std::string_view>, 13> role_words{{
    {Role::skip, "skip index unnamed0 row"},
    {Role::clip,
     "clip sequence seq video trial take rep repetition session sample file path filepath "
     "videofile videopath"},
    {Role::recording, "recording"},
    {Role::label,
     "label class action activity gesture sign exercise behaviour behavior category movement "
     "posture pose target letter word gloss emotion"},
    {Role::subject, "subject subj participant user performer actor signer patient"},
    {Role::person, "person"},
    {Role::body, "body track tracking individual skeleton"},
    {Role::frame, "frame frames framecount"},
    {Role::time,
     "time timestamp t datetime elapsed elapsedtime relativetime frametime timespan unixtime"},
    {Role::joint, "joint landmark keypoint bodypart marker point node lm kp"},
    {Role::part, "hand handedness side part type"},
    {Role::start, "start begin onset from first"},
    {Role::end, "end stop offset to last finish"},
}};

constexpr std::array<std::pair<std::string_view, double>, 6> time_units{{
    {"s sec secs second seconds ssmsec hhmmssms", 1},
    {"ms msec millis milliseconds", 1e-3},
    {"us usec µs microseconds", 1e-6},
    {"ticks", 1e-7},
    {"ns nanoseconds", 1e-9},
    {"frame frames", -1},
}};

// The longer of two words that end alike comes first.
constexpr std::string_view confidence_words =
    "visibility trackingstate confidencelevel probability confidence likelihood visible score "
    "state conf prob vis v c";

// Words for the frame of reference in which a position is given.
constexpr std::string_view reference_words =
    "world camera cam image img screen color colour depth pixel pixels px norm normalized "
    "normalised raw smooth smoothed filtered";

constexpr std::string_view other_measures =
    "orientation rotation rot quaternion quat velocity vel acceleration accel gyro bbox resolution";
// These could also be part of a joint's name.
constexpr std::string_view likely_measures =
    "ori orient euler angle acc speed delta direction vector box min max mass";

double seconds_in(std::string_view unit) {
  for (const auto& [words, seconds] : time_units) {
    if (is_one_of(unit, words)) return seconds;
  }
  return 0;
}

std::optional<ColumnMeaning> meaning_with(Role role, int rank, std::string_view suffix) {
  if (suffix.empty()) return ColumnMeaning{role, rank};
  if (role == Role::time || role == Role::start || role == Role::end) {
    if (suffix == "time" && role != Role::time) return ColumnMeaning{role, rank, 1};
    if (suffix.starts_with("time")) suffix.remove_prefix(4);
    if (suffix.starts_with("in")) suffix.remove_prefix(2);
    if (const double seconds = seconds_in(suffix); seconds != 0)
      return ColumnMeaning{role, rank, seconds};
  } else if (role != Role::skip) {
    if (is_one_of(suffix, "name label type class")) return ColumnMeaning{role, 20 + rank};
    if (is_one_of(suffix, "id index idx number num no nr code"))
      return ColumnMeaning{role, 40 + rank};
  }
  return std::nullopt;
}

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0;
}
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

// Whether a word ends before `at`: at anything but letters, or where a capital follows a small one.
bool breaks_at(std::string_view text, std::size_t at) {
  return at == 0 || at == text.size() || !is_letter(text[at - 1]) || !is_letter(text[at]) ||
         (is_capital(text[at]) && !is_capital(text[at - 1]));
}

std::optional<JointValue> split_value(std::string_view heading, bool evident) {
  const auto lower = lower_case(heading);
  for (const bool at_end : {true, false}) {
    for (const auto words : {confidence_words, std::string_view("x y z")}) {
      for (const auto word : split(words, ' ')) {
        if (!(at_end ? lower.ends_with(word) : evident && lower.starts_with(word))) continue;
        const auto cut = at_end ? heading.size() - word.size() : word.size();
        if (evident && !breaks_at(heading, cut)) continue;
        return JointValue{std::string(at_end ? heading.substr(0, cut) : heading.substr(cut)),
                          words == confidence_words ? confidence_value : word[0] - 'x', evident};
      }
    }
  }
  return std::nullopt;
}

// `left_x0` is the x of `left_0`, but `box_x1` is a corner.
std::optional<JointValue> split_inner_value(std::string_view heading) {
  const auto stem = heading.substr(0, heading.find_last_not_of("0123456789") + 1);
  const bool is_sided = stem.size() == 2 && is_one_of(lower_case(stem.substr(0, 1)), "l r");
  auto found = stem.size() < heading.size() ? split_value(stem, !is_sided) : std::nullopt;
  if (!found || is_one_of(letters_of(found->joint), "box rect roi")) return std::nullopt;
  found->joint.append("_").append(heading.substr(stem.size()));
  return found;
}

std::optional<JointValue> split_heading(std::string_view heading) {
  while (heading.ends_with(')') || heading.ends_with(']')) heading.remove_suffix(1);
  if (auto found = split_value(heading, true)) return found;
  if (heading.ends_with("_p")) {  // SimBA's probability
    return JointValue{std::string(heading.substr(0, heading.size() - 2)), confidence_value};
  }
  if (auto found = split_inner_value(heading)) return found;
  return split_value(heading, false);
}

// Leaves only the joint in `value.joint`. False if the column measures something else.
bool take_qualifiers(JointValue& value, bool verbatim) {
  const auto canonical = canonical_joint_name(value.joint);
  const auto words = split(canonical, '_');
  // The `q` of `head_qx`, or the `p` of `head_px`.
  const auto given = lower_case(value.joint);
  const bool lettered = !verbatim && !value.evident && given.size() > 2 &&
                        !is_letter(given[given.size() - 2]) && value.value != confidence_value;
  if (lettered && (given.back() == 'q' || given.back() == 'v')) return false;
  value.joint.clear();
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto word = words[i];
    if (is_one_of(word, other_measures) || (!verbatim && is_one_of(word, likely_measures)))
      return false;
    if (is_one_of(word, "pos position coord tracking") || (lettered && word == "p")) continue;
    if (!verbatim && is_one_of(word, reference_words)) {
      value.reference += word;
    } else if (!verbatim && is_one_of(word, "2 3") && i + 1 < words.size() && words[i + 1] == "d") {
      value.reference.append(word).append(words[++i]);
    } else {
      value.joint.append(value.joint.empty() ? "" : "_").append(word);
    }
  }
  return true;
}

}  // namespace

bool is_picture_name(std::string_view cell) {
  return is_one_of(extension_of(cell), "jpg jpeg png bmp webp heic tif tiff");
}

std::optional<bool> flag_in(std::string_view cell) {
  const auto word = lower_case(cell);
  if (is_one_of(word, "1 1.0 1,0 true")) return true;
  if (word.empty() || is_one_of(word, "0 0.0 0,0 false")) return false;
  return std::nullopt;
}

ColumnMeaning meaning_of(std::string_view heading) {
  auto letters = letters_of(heading);
  if (letters.empty()) return {Role::skip};
  if (letters.size() > 1 && seconds_in(letters) > 0) return {Role::time, 30, seconds_in(letters)};
  if (is_one_of(letters, "framestart frameend timestart timeend")) {
    const auto cut = letters.starts_with("frame") ? 5 : 4;
    letters = letters.substr(cut) + letters.substr(0, cut);
  }
  if (is_one_of(letters, "tstart tbegin tend tstop")) letters = letters.substr(1) + "time";
  for (auto [role, words] : role_words) {
    int rank = 0;
    for (auto word = take_word(words); !word.empty(); word = take_word(words), ++rank) {
      if (!letters.starts_with(word)) continue;
      if (const auto meaning =
              meaning_with(role, rank, std::string_view(letters).substr(word.size())))
        return *meaning;
    }
  }
  return {};
}

std::optional<JointValue> joint_value_in(std::string_view heading, bool verbatim) {
  double metres = 0;
  std::string reference;
  if (const auto open = heading.find_last_of("([_ "); open != std::string_view::npos) {
    const auto last = letters_of(heading.substr(open));
    if (is_one_of(last, "m cm mm")) metres = metres_in(last);
    if (is_one_of(last, reference_words) || is_one_of(last, "2d 3d")) reference = last;
    const auto rest = trimmed(heading.substr(0, open));
    const auto before = reference.empty() ? std::nullopt : split_value(rest, true);
    if (!before) reference.clear();  // `head_px` is an x, and `head_x_px` is in pixels
    if (metres > 0 || before || is_one_of(last, "coord coordinate pos position level"))
      heading = rest;
  }
  auto found = split_heading(heading);
  if (!found) return std::nullopt;
  found->metres = metres;
  found->reference = std::move(reference);
  return take_qualifiers(*found, verbatim) ? found : std::nullopt;
}

}  // namespace skelkern
