#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "formats/formats.hpp"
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
      if (role != Role::clip) break;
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

void read_table(const InputFile& file, const TableContext& context, Sink& sink) {
  if (trimmed(decode_head(file, 64)).empty() && file.bytes.size() <= 64)
    fail<StrayFile>("{}: the file is empty", file.shown());
  Table table = parse_table(file, context);
  if (!table.columns.map.layout) pivot_long_table(table, context, sink);
  note_columns(table.columns, sink);
  deliver_recordings(table, file, context, sink);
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
  try {
    const LayoutChooser layouts;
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
    read_table(file, {reading.options(), reading.layouts(), file.shown(), !several}, sink);
  });
}

}  // namespace

Format table_format() {
  return {
      .name = "csv",
      .claims = [](std::string_view name) { return is_one_of(extension_of(name), "csv tsv txt"); },
      .resembles = resembles_table,
      .read = read_tables};
}

}  // namespace skelkern
