// A long table has a row for each joint of each frame.

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"
#include "formats/tables/table.hpp"
#include "layouts/numbered_joints.hpp"
#include "reading/names.hpp"

namespace skelkern {
namespace {

constexpr int hand_joints = 21;
using JointKey = std::pair<int, int>;  // part and joint, in the TextPool

// `Left`, `L`, `0` and `left_hand` are all the left hand; so is 2, where hands count from 1.
std::string part_prefix(std::string_view part) {
  const auto letters = letters_of(part);
  if (is_one_of(letters, "left l 0 2 lefthand handleft")) return "left_hand_";
  if (is_one_of(letters, "right r 1 righthand handright")) return "right_hand_";
  return std::string(part) + '_';
}

bool is_hand(std::string_view name) {
  return name.starts_with("left_hand_") || name.starts_with("right_hand_");
}

// A file in which one hand never appears must still have the layout of the others.
void add_absent_hand(std::vector<std::string>& names) {
  const std::set<std::string> present(names.begin(), names.end());
  for (const auto& name : present) {
    if (!is_hand(name)) continue;
    const auto twin = name.starts_with("left") ? "right" + name.substr(4) : "left" + name.substr(5);
    if (!present.contains(twin)) names.push_back(twin);
  }
}

std::string long_joint_name(const Table& table, const JointKey& key) {
  std::string joint = table.texts[key.second];
  if (joint.ends_with(".0")) joint.resize(joint.size() - 2);
  return key.first == 0 ? joint : part_prefix(table.texts[key.first]) + joint;
}

std::map<JointKey, int> place_long_joints(Table& table, const TableContext& context) {
  std::map<JointKey, int> places;
  std::vector<std::string> names;
  std::size_t joints = 0;
  for (const auto& sample : table.samples) {
    const auto [place, added] = places.emplace(JointKey{sample.part, sample.joint}, -1);
    if (!added || sample.joint == 0) continue;
    check_limit(context.shown, ++joints, limits::joints, "joints or more");
    place->second = place_among(names, long_joint_name(table, place->first));
  }
  if (joints == table.samples.size() && table.samples.front().frame < table.samples.back().frame) {
    fail<StrayFile>(
        "{}: {} differs in every row; name the joints' column with ‹columns=joint=NAME›",
        context.shown, table.columns.title(table.columns.roles.find(Role::joint)));
  }
  add_absent_hand(names);
  // `left_hand_wrist` stays, but `left_hand_thumb_tip` is `left_thumb_tip`.
  for (auto& name : names) {
    if (is_hand(name) && !number_in(name.substr(name.find("hand_") + 5)) &&
        !letters_of(name).ends_with("wrist")) {
      name.erase(name.find("hand_"), 5);
    }
  }
  JointMap& map = table.columns.map;
  map = context.layouts.by_names(names, table.columns.axes, context.shown);
  // That is only Holistic in another order, and the order of rows says nothing.
  if (map.layout->name == "asl-signs" && !context.layouts.given().layout) {
    map =
        context.layouts.by_names({names.rbegin(), names.rend()}, table.columns.axes, context.shown);
    std::ranges::reverse(map.places);
  }
  for (auto& [key, place] : places) place = place < 0 ? -1 : table.columns.map.places[place];
  return places;
}

double moment_of(const Sample& row) { return std::isnan(row.frame) ? row.time : row.frame; }

using SeriesKey = std::array<int, 6>;

SeriesKey series_of(const Sample& row) {
  return {row.clip, row.recording, row.subject, row.person, row.body, row.label};
}

// The take of each row within its series. Frames also start again where a table is sorted by
// joint, so a run of rising frames opens a take only if it repeats a joint of some frame.
std::vector<int> take_numbers(const std::vector<Sample>& rows) {
  std::map<SeriesKey, std::vector<std::vector<std::size_t>>> series;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    auto& runs = series[series_of(rows[i])];
    if (runs.empty() || moment_of(rows[i]) < moment_of(rows[runs.back().back()]))
      runs.emplace_back();
    runs.back().push_back(i);
  }
  const auto point = [&](std::size_t i) {
    return std::tuple{moment_of(rows[i]), rows[i].part, rows[i].joint};
  };
  const auto is_point = [&](std::size_t i) {
    return rows[i].joint != 0 && !std::isnan(moment_of(rows[i]));
  };
  std::vector<int> takes(rows.size());
  for (const auto& [key, runs] : series) {
    if (runs.size() == 1) continue;
    std::set<std::tuple<double, int, int>> seen;
    int take = 0;
    for (const auto& run : runs) {
      if (std::ranges::any_of(
              run, [&](std::size_t i) { return is_point(i) && seen.contains(point(i)); })) {
        ++take;
        seen.clear();
      }
      for (const auto i : run) {
        takes[i] = take;
        if (is_point(i)) seen.insert(point(i));
      }
    }
  }
  return takes;
}

// Gathers the rows of each frame, wherever they lie in the file.
class Pivot {
 public:
  Pivot(const Table& table, const TableContext& context)
      : layout_(*table.columns.map.layout),
        width_(table.columns.pose_width()),
        shown_(context.shown),
        two_hands_(layout_.name == "mediapipe-hands" && layout_.size() == 2 * hand_joints),
        most_values_(std::min((4U << 20) + 400 * table.samples.size(), 4 * limits::values)) {}

  void add(const Sample& row, int take, int joint, const float* point) {
    const double moment = moment_of(row);
    const auto [open, added] = open_.emplace(
        std::tuple{series_of(row), take, std::isnan(moment) ? 0 : moment}, samples.size());
    std::size_t& index = open->second;
    if (!added && joint >= 0 && filled(index, joint)) {
      const int twin = (joint + hand_joints) % (2 * hand_joints);
      if (two_hands_ && !std::isnan(moment) && index + 1 == samples.size() &&
          !filled(index, twin)) {
        joint = twin;
        contested.insert(index);
      } else {
        index = samples.size();
      }
    }
    if (index == samples.size()) start_frame(row);
    if (joint < 0) return;
    filled_[index * layout_.size() + joint] = true;
    std::copy_n(point, layout_.axes, at(index, joint));
    if (rated()) at(index, layout_.size())[joint] = point[3];
  }

  // Of two hands that claim one side, each takes the side where a wrist was last nearest.
  void settle_contests() {
    std::array<const float*, 2> last{};
    const auto gap = [&](const float* from, const float* to) {
      return from == nullptr ? 0 : std::hypot(from[0] - to[0], from[1] - to[1]);
    };
    for (std::size_t index = 0; index < samples.size() && !contested.empty(); ++index) {
      float* left = at(index, 0);
      float* right = at(index, hand_joints);
      if (index > 0 && samples[index].clip != samples[index - 1].clip) last = {};
      if (contested.contains(index) &&
          gap(last[0], right) + gap(last[1], left) < gap(last[0], left) + gap(last[1], right)) {
        std::swap_ranges(left, right, right);
        float* confidences = at(index, layout_.size());
        if (rated())
          std::swap_ranges(confidences, confidences + hand_joints, confidences + hand_joints);
      }
      if (!std::isnan(*left)) last[0] = left;
      if (!std::isnan(*right)) last[1] = right;
    }
  }

  std::vector<Sample> samples;
  std::vector<float> values;
  std::set<std::size_t> contested;

 private:
  bool rated() const { return width_ > layout_.joints.size() * layout_.axes; }
  bool filled(std::size_t index, int joint) const {
    return filled_[index * layout_.size() + joint];
  }
  float* at(std::size_t index, std::size_t joint) {
    return values.data() + samples[index].offset + joint * layout_.axes;
  }

  void start_frame(const Sample& row) {
    samples.push_back(row);
    samples.back().offset = values.size();
    const std::size_t size = values.size() + width_;
    check_limit(shown_, size, most_values_, "coordinates, nearly all absent, for so few rows");
    values.resize(size, NAN);
    filled_.resize(filled_.size() + layout_.joints.size());
  }

  const Layout& layout_;
  std::size_t width_;
  const std::string& shown_;
  bool two_hands_;
  std::size_t most_values_;
  std::map<std::tuple<SeriesKey, int, double>, std::size_t> open_;
  std::vector<bool> filled_;
};

}  // namespace

void pivot_long_table(Table& table, const TableContext& context, Sink& sink) {
  const auto places = place_long_joints(table, context);
  Pivot pivot(table, context);
  const auto takes = take_numbers(table.samples);
  for (std::size_t i = 0; i < takes.size(); ++i) {
    const Sample& row = table.samples[i];
    const float* point = &table.values[row.offset];
    if (row.joint == 0 && !std::isnan(*point)) {
      fail("{}:{}: the row has coordinates, but names no joint", context.shown, row.line);
    }
    pivot.add(row, takes[i], places.at({row.part, row.joint}), point);
  }
  pivot.settle_contests();
  if (!pivot.contested.empty()) {
    sink.note("hands", "where two claim one side, each goes to the side that was last nearest");
  }
  table.samples = std::move(pivot.samples);
  table.values = std::move(pivot.values);
}

}  // namespace skelkern
