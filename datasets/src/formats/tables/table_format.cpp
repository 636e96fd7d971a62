#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/formats.hpp"
#include "formats/lines/point_cells.hpp"
#include "formats/tables/table.hpp"

namespace skelkern {
namespace {

void note_columns(const TableColumns& columns, Sink& sink) {
  std::vector<std::string> used;
  std::set<int> read(columns.scores.begin(), columns.scores.end());
  for (const auto name :
       split("clip recording label subject person body frame time joint part", ' ')) {
    const Role role = meaning_of(name).role;
    if ((role == Role::joint || role == Role::part) && columns.form != "long") continue;
    for (const int column : columns.roles.all(role)) {
      const auto title = columns.title(column);
      used.push_back(title == name ? title : fmt::format("{} ({})", title, name));
      read.insert(column);
      if (role != Role::clip && (role != Role::label || columns.roles.flags().empty())) break;
    }
  }
  read.insert(columns.cut_from);
  for (const auto& point : columns.points) {
    read.insert(point.columns.axes.begin(), point.columns.axes.end());
    read.insert(point.columns.confidence);
  }
  std::vector<std::string> unused;
  read.insert(columns.hand_sides.begin(), columns.hand_sides.end());
  for (int column = 0; column < std::ssize(columns.headings); ++column) {
    if (!read.contains(column) && !columns.headings[column].empty())
      unused.push_back(columns.headings[column]);
  }
  sink.note("table",
            fmt::format("{}{}{}", columns.form, used.empty() ? "" : ", with ", joined(used)));
  if (columns.frames > 1)
    sink.note("rows", fmt::format("each a clip of {} frames", columns.frames));
  for (const auto& twin : columns.twins) {
    sink.note("columns",
              fmt::format("{} comes twice, with the same values", columns.title(twin.first)));
  }
  if (!unused.empty()) sink.note("not used", first_few(unused, unused.size() > 8 ? 7 : 8));
  if (!columns.map.grounds.empty()) sink.note("joints", columns.map.grounds);
}

// Vicon writes a section for each kind of output, under a title on a line of its own. This gives
// the text with all but the markers blanked out, so that the lines keep their numbers.
std::optional<std::string> vicon_trajectories(const InputFile& file) {
  const auto title_of = [](std::string_view line) {
    auto word =
        line.size() - std::ranges::count(line, separator_of(line)) < 20 ? letters_of(line) : "";
    return is_one_of(word, "events devices joints modeloutputs segments trajectories") ? word : "";
  };
  if (file.bytes.size() <= 64) return std::nullopt;
  Lines lines(file);
  if (!lines.next() || title_of(lines.line()).empty()) return std::nullopt;
  std::string text(lines.number() - 1, '\n');
  std::vector<std::string> sections;
  do {
    if (auto title = title_of(lines.line()); !title.empty()) sections.push_back(std::move(title));
    text.append(sections.back() == "trajectories" ? lines.line() : "").push_back('\n');
  } while (lines.next_even_if_blank());
  if (std::ranges::count(sections, "trajectories") == 0 && sections.front() == "devices") {
    fail<StrayFile>("{}: this export of Vicon has only {}; export the Trajectories", file.shown(),
                    joined(sections));
  }
  if (sections.size() == 1 || std::ranges::count(sections, "trajectories") == 0)
    return std::nullopt;
  return text;
}

bool resembles_table(std::string_view head) {
  static const ReadOptions options;
  // Every byte is a letter of Latin-1, so a table in any encoding is known for one, and reading
  // it asks for the encoding.
  const InputFile file{.bytes = head.substr(0, head.rfind('\n')), .encoding = "latin1"};
  if (head.find('\0') != std::string_view::npos || trimmed(file.bytes).empty()) return false;
  const auto start = trimmed(head);
  const bool is_json =
      start.starts_with('{') ||
      (start.starts_with('[') && trimmed(start.substr(1)).find_first_of("[{") == 0);
  if (is_json) return false;
  if (head.find("Sub Frame") != std::string_view::npos) return true;  // Vicon's, of any section
  try {
    const LayoutChooser layouts;
    if (has_points_in_cells(file)) return true;
    columns_of(file, {options, layouts});
  } catch (const StrayFile&) {
    return false;
  } catch (const Error&) {  // a table, though one that needs an option
    return true;
  }
  return true;
}

// Most `.txt` files beside data are notes, so only one that looks like a table is held to be one.
void read_tables(Reading& reading) {
  const bool several = reading.names().size() > 1;
  reading.each_file([&](const InputFile& file, Sink& sink) {
    if (several && extension_of(file.name) == "txt" && reading.options().format.empty() &&
        !resembles_table(decode_head(file, 1U << 18))) {
      return sink.skip(file.name, "not a table of joints");
    }
    if (read_points_in_cells(file, reading, sink)) return;
    const TableContext context{reading.options(), reading.layouts(), file.shown(), !several};
    const auto markers = vicon_trajectories(file);
    read_table(markers ? InputFile{file.name, *markers, file.place} : file, context, sink);
  });
}

}  // namespace

void read_table(const InputFile& file, const TableContext& context, Sink& sink) {
  if (trimmed(decode_head(file, 64)).empty() && file.bytes.size() <= 64)
    fail<StrayFile>("{}: the file is empty", file.shown());
  Table table = parse_table(file, context);
  if (!table.columns.map.layout) pivot_long_table(table, context, sink);
  note_columns(table.columns, sink);
  deliver_recordings(table, file, context, sink);
}

Format table_format() {
  return {
      .name = "csv",
      .claims = [](std::string_view name) { return is_one_of(extension_of(name), "csv tsv txt"); },
      .resembles = resembles_table,
      .read = read_tables};
}

}  // namespace skelkern
