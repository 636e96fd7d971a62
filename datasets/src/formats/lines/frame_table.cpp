#include "formats/lines/frame_table.hpp"

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"
#include "formats/arrays/bare_numbers.hpp"
#include "formats/assembly.hpp"
#include "formats/tables/table.hpp"
#include "reading/names.hpp"
#include "skelkern/known_layouts.hpp"

namespace skelkern {
namespace {

// What the lines of a file have between them.
struct LineSurvey {
  std::vector<std::string> keys{};
  std::vector<std::string> names{};  // of the joints, if they have any
  std::vector<float> sample{};       // the values of some bodies that are like the first
  BareNumbers shape{};
  bool rated = false;  // by name
  bool names_axes = false;

  void add(const LineBody& body) {
    std::vector<float> values(body.flat.begin(), body.flat.end());
    for (const LineJoint& joint : body.joints) {
      if (shape.per_joint == 0) shape.per_joint = joint.values.size();
      rated = rated || !std::isnan(joint.confidence);
      names_axes = names_axes || joint.names_axes;
      if (!joint.name.empty()) place_among(names, joint.name);
      check_limit("the lines", names.size(), limits::joints, "joints or more");
      values.insert(values.end(), joint.values.begin(), joint.values.end());
    }
    if (shape.width == 0)
      shape.width = std::max(values.size(), body.joints.size() * shape.per_joint);
    if (values.size() == shape.width && sample.size() < 1U << 16)
      sample.insert(sample.end(), values.begin(), values.end());
  }

  JointMap joints(const InputFile& file, const Reading& reading) {
    if (shape.width == 0) fail<StrayFile>("{}: no body in any frame", file.shown());
    const LayoutChooser& layouts = reading.layouts();
    shape.values = sample;
    if (names.empty() && !rated) return understand_row(shape, reading.layouts(), file.shown()).map;
    LayoutFile known = layouts.given();
    if (const auto named = known.layout || names.empty() ? std::nullopt : recognise_names(names, 2);
        named && named->layout->size() == builtin_layout(named->layout->name)->size())
      known.layout = builtin_layout(named->layout->name);
    const bool flat = shape.per_joint == 2 ||
                      (shape.per_joint == 3 && !rated && third_is_confidence(shape, known));
    if (!names.empty()) return layouts.by_names(names, flat ? 2 : 3, file.shown());
    // ST-GCN's and mmskeleton's files number their frames so.
    const bool of_st_gcn = flat && std::ranges::count(keys, "frame_index") > 0;
    return layouts.by_count(shape.width / shape.per_joint, flat ? 2 : 3, file.shown(),
                            of_st_gcn ? "openpose-18" : "");
  }
};

void add_samples(FrameRow row, std::size_t line, Table& table) {
  const auto text = [&](Role role) { return table.texts.number(row.texts[role]); };
  Sample sample{line,
                0,
                row.frame,
                row.time,
                text(Role::clip),
                text(Role::recording),
                text(Role::label),
                text(Role::subject),
                text(Role::person),
                text(Role::body)};
  Clip& bodies = row.bodies;
  bodies.confidences.resize(bodies.people * bodies.layout->joints.size(), NAN);
  for (int person = 0; person < bodies.people; ++person) {
    if (person > 0) sample.body = table.texts.number(std::to_string(person));
    sample.offset = table.values.size();
    table.samples.push_back(sample);
    std::ranges::copy(bodies.pose(person, 0), std::back_inserter(table.values));
    std::copy_n(&bodies.confidence(person, 0, 0), bodies.layout->size(),
                std::back_inserter(table.values));
  }
  table.time_is_clock = table.time_is_clock || row.time_is_clock;
}

}  // namespace

EachFrame joined_by_moment(const EachFrame& each_joint, const InputFile& file) {
  std::vector<std::pair<JsonLine, std::size_t>> frames;
  std::map<std::string, std::size_t> places;
  each_joint([&](JsonLine own, std::size_t line) {
    auto key = fmt::format("{}", std::isnan(own.row.frame) ? own.row.time : own.row.frame);
    for (const auto& [role, text] : own.row.texts) key += fmt::format("\n{}", text);
    const auto [place, is_new] = places.try_emplace(std::move(key), frames.size());
    if (is_new) return void(frames.emplace_back(std::move(own), line));
    auto& joints = frames[place->second].first.bodies[0].joints;
    LineJoint& joint = own.bodies[0].joints[0];
    if (std::ranges::count(joints, joint.name, &LineJoint::name) > 0) {
      fail(
          "{} comes twice in one frame; name what tells the rows apart with ‹columns=body=NAME› or "
          "‹columns=clip=NAME›",
          excerpt(joint.name));
    }
    check_limit("a frame", joints.size() + 1, limits::joints, "joints or more");
    joints.push_back(std::move(joint));
  });
  return [frames = std::move(frames), &file](const TakeFrame& take) {
    for (const auto& frame : frames) {
      saying_where([&] { return fmt::format("{}:{}", file.shown(), frame.second); },
                   [&] { take(frame.first, frame.second); });
    }
  };
}

void read_frames_as_table(const EachFrame& each_frame, const InputFile& file, std::size_t bytes,
                          const Reading& reading, Sink& sink) {
  LineSurvey survey;
  std::size_t bodies = 0;
  each_frame([&](const JsonLine& line, std::size_t) {
    for (const auto& key : line.keys) {
      place_among(survey.keys, key);
      check_limit("the lines", survey.keys.size(), limits::columns, "fields or more");
    }
    for (const LineBody& body : line.bodies) survey.add(body);
    bodies += std::max<std::size_t>(line.bodies.size(), 1);
  });
  const TableContext context{reading.options(), reading.layouts(), file.shown()};
  Table table{{.headings = survey.keys,
               .roles = ColumnRoles(survey.keys, context.options.columns),
               .map = survey.joints(file, reading),
               .points = {{{.confidence = 0}}}}};
  TableColumns& columns = table.columns;
  if (!columns.roles.unmet().empty())
    fail("{}: there is no field for ‹columns={}›", file.shown(), columns.roles.unmet());
  check_recording(file.shown(), *columns.map.layout, bodies, 1, bytes);
  columns.axes = columns.map.layout->axes;
  columns.space.guessed.x_first = !survey.names_axes;
  table.bodies_are_ranks = !columns.roles.has(Role::body) && !columns.roles.has(Role::person);

  JsonRows rows(columns.map.layout, reading.layouts());
  double next_frame = !columns.roles.has(Role::frame) ? NAN : 0;
  each_frame([&](JsonLine line, std::size_t number) {
    if (std::isnan(line.row.frame)) line.row.frame = next_frame;
    next_frame = line.row.frame + 1;
    add_samples(rows.read(std::move(line)), number, table);
  });
  if (!columns.map.grounds.empty()) sink.note("joints", columns.map.grounds);
  fill_merged_cells(table, context);
  deliver_recordings(table, file, context, sink);
}

}  // namespace skelkern
