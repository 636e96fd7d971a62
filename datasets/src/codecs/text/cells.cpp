#include "codecs/text/cells.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "codecs/limits.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

constexpr auto nowhere = std::string_view::npos;

// Looking past apostrophes lets a text that starts with its own `'=` survive the round trip.
bool reads_as_formula(std::string_view text) {
  const auto first = text.find_first_not_of("' ");
  return first != nowhere && std::string_view("=+-@\t\r").find(text[first]) != nowhere &&
         !(text[0] == '-' && text.find_first_not_of("0123456789.", 1) == nowhere &&
           number_in(text));
}

bool means_missing(std::string_view cell) {
  return cell.empty() || is_one_of(lower_case(cell), "na n/a #n/a <na> none null - ? -nan(ind)");
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string cell = reads_as_formula(text) ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  const bool plain = text.find_first_of(",;\"\t\r\n") == nowhere && trimmed(text) == text;
  return plain ? cell : '"' + cell + '"';
}

std::string_view unless_missing(std::string_view text) {
  return is_one_of(text, "NaN nan NAN NA N/A #N/A <NA>") ? std::string_view() : text;
}

char separator_of(std::string_view line) {
  constexpr std::string_view separators = "\t;|,";
  std::array<std::size_t, separators.size()> counts{};
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') quoted = !quoted;
    if (const auto kind = separators.find(c); kind != nowhere && !quoted) ++counts[kind];
  }
  // Decimal commas can outnumber the separators by one.
  for (std::size_t kind = 0; kind < separators.size(); ++kind) {
    if (counts[kind] > 0 && counts[kind] + 1 >= counts.back()) return separators[kind];
  }
  return ' ';
}

// A quote opens a cell only at its start: elsewhere it may mean inches.
bool ends_within_quotes(std::string_view row, bool open) {
  for (auto at = row.find('"'); at != nowhere; at = row.find('"', at + 1)) {
    if (open && row.substr(at + 1).starts_with('"')) {
      ++at;
    } else if (open || at == 0 || std::string_view(",;\t|").find(row[at - 1]) != nowhere) {
      open = !open;
    }
  }
  return open;
}

std::optional<std::string_view> next_row(Lines& lines) {
  if (!lines.next()) return std::nullopt;
  const char* start = lines.line().data();
  const std::size_t opened = lines.number();
  std::size_t like_rows = 0;  // a printed message has a line for each number, and may be long
  for (bool open = false; (open = ends_within_quotes(lines.line(), open));) {
    like_rows += lines.line().find_first_of(",;\t|") == std::string_view::npos ? 0 : 1;
    if (!lines.next_even_if_blank() || like_rows > most_lines_in_row) {
      lines.fail("the quote opened on line {} is never closed", opened);
    }
  }
  return std::string_view(start, lines.line().data() + lines.line().size());
}

void Cells::split(std::string_view row, char separator) {
  cells_.clear();
  unquoted_.clear();
  unquoted_.reserve(row.size());  // so that views into it stay valid
  if (separator == ' ') row = trimmed(row);
  while (cells_.size() <= limits::columns) {
    while (row.starts_with(' ')) row.remove_prefix(1);
    const auto unread = row;
    const bool quoted = row.starts_with('"');
    const auto inside = quoted ? take_quoted(row) : std::string_view();
    const auto end = row.find(separator);
    const auto rest = trimmed(row.substr(0, end));
    // Text after a closing quote is kept with its quotes, so that it is not silently lost.
    cells_.push_back(!quoted        ? rest
                     : rest.empty() ? inside
                                    : std::string_view(unread.data(), rest.data() + rest.size()));
    if (end == nowhere) break;
    row.remove_prefix(end + 1);
  }
}

std::string_view Cells::take_quoted(std::string_view& row) {
  const auto start = unquoted_.size();
  for (row.remove_prefix(1); !row.empty(); row.remove_prefix(1)) {
    if (row[0] == '"') {
      row.remove_prefix(1);
      if (!row.starts_with('"')) break;
    }
    unquoted_ += row[0];
  }
  return std::string_view(unquoted_).substr(start);
}

std::string_view Cells::text(std::size_t column) const {
  const auto cell = (*this)[column];
  return cell.starts_with('\'') && reads_as_formula(cell.substr(1)) ? cell.substr(1) : cell;
}

std::optional<double> Cells::number(std::size_t column) const {
  const auto cell = (*this)[column];
  if (const auto number = number_in(cell)) return number;
  std::string plain(trimmed(cell));
  // A number that Python printed with its type, as `tensor(1.5, device='cuda:0')`.
  if (plain.starts_with("tensor(") || plain.starts_with("np.float")) {
    const auto within = std::string_view(plain).substr(plain.find('(') + 1);
    return number_in(within.substr(0, std::min(within.find(')'), within.find(", "))));
  }
  if (means_missing(plain)) return std::numeric_limits<double>::quiet_NaN();
  if (plain.starts_with("−")) plain.replace(0, std::string_view("−").size(), "-");
  if (const auto comma = plain.find(','); comma != nowhere) plain[comma] = '.';
  return number_in(plain);
}

std::size_t Cells::filled() const {
  std::size_t count = cells_.size();
  while (count > 0 && cells_[count - 1].empty()) --count;
  return count;
}

}  // namespace skelkern
