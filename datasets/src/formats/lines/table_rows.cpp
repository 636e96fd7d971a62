#include "formats/lines/table_rows.hpp"

#include <algorithm>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"

namespace skelkern {

std::optional<FrameRow> TableRows::feed(std::string_view line, std::size_t number) {
  line_ = number;
  while (line.ends_with('\n') || line.ends_with('\r')) line.remove_suffix(1);
  if (open_lines_ == 0 && line.find_first_not_of(" \t,;") == std::string_view::npos)
    return std::nullopt;
  if (open_row_.size() + line.size() > limits::line_bytes) {
    open_lines_ = 0;
    check_limit(where(), std::exchange(open_row_, {}).size() + line.size(), limits::line_bytes,
                "bytes in one line");
  }
  if (!completes_row(line)) return std::nullopt;
  const std::string bytes = std::exchange(open_row_, {});
  const std::string& encoding = context_.options.encoding;
  const auto text = as_utf8(bytes, encoding);
  const std::string_view row = text ? *text : bytes;
  const bool is_data = row_ || find_header(row);
  std::optional<FrameRow> found;
  try {
    if (is_data && row_ && row_->take(row)) found = frame_row(*row_);
  } catch (const Error& error) {
    fail("{}: {}", where(), error.what());
  }
  // Noise on the line is one bad row. A sound row in another encoding is the first of many.
  undecodable_ = !text;
  if (!text) fail_to_decode(where(), "the text", encoding);
  return found;
}

std::string TableRows::where() const { return fmt::format("{}:{}", context_.shown, line_); }

// A row spans lines while a quote is open. A stray quote must not swallow the rows after it.
bool TableRows::completes_row(std::string_view line) {
  const bool whole_row =
      row_ && line.find('"') == std::string_view::npos &&
      std::ranges::count(line, columns_.separator) + 1 >= std::ssize(columns_.headings);
  if (open_lines_ > 0 && (whole_row || open_lines_ > most_lines_in_row)) {
    open_row_.clear();
    fail("{}: the quote opened on line {} is never closed", where(),
         line_ - std::exchange(open_lines_, 0));
  }
  open_row_.append(open_lines_ > 0 ? "\n" : "").append(line);
  open_lines_ = ends_within_quotes(line, open_lines_ > 0) ? open_lines_ + 1 : 0;
  return open_lines_ == 0;
}

// True if this line is already data.
bool TableRows::find_header(std::string_view line) {
  if (line.find('\0') != std::string_view::npos || preamble_.size() == rows_to_preview)
    fail("{}: expected UTF-8 text with a header such as frame,nose_x,nose_y", where());
  preamble_.emplace_back(line);
  const std::vector<std::string_view> rows(preamble_.begin(), preamble_.end());
  auto found = find_columns(rows, context_);
  if (!found) return false;
  if (!found->map.layout) {
    fail("{}: a pipe needs a row for each frame, not for each joint; give this table as a file",
         context_.shown);
  }
  if (found->frames > 1)
    fail("{}: a pipe needs a row for each frame, not for each clip", context_.shown);
  columns_ = std::move(*found);
  row_.emplace(columns_);
  return columns_.header_rows < rows.size();
}

FrameRow TableRows::frame_row(const RowReader& row) const {
  FrameRow found{Clip(columns_.map.layout, columns_.bodies, 1), row.frame(), row.time()};
  std::vector<float> values(columns_.pose_width());
  for (int body = 0; body < columns_.bodies; ++body) {
    row.fill_pose(body, values);
    columns_.unpack(values, found.bodies, body, 0);
  }
  const ColumnRoles& roles = columns_.roles;
  found.placed = true;
  found.time_is_clock = row.time_is_clock();
  if (!std::isnan(found.time)) found.time_unit = roles[roles.find(Role::time)].seconds;
  if (columns_.rate > 0 && !roles.has(Role::time)) {
    found.time = (found.frame - 1) / columns_.rate;
    found.time_unit = 1;
  }
  for (const Role role : text_roles) {
    if (const int column = roles.find(role); column >= 0)
      found.texts[role] = composed(row.text(column));
  }
  if (!roles.flags().empty()) found.texts[Role::label] = composed(joined(row.flagged_labels()));
  if (const auto whole = row.text(columns_.cut_from); !whole.empty()) {
    found.texts[Role::clip] = composed(whole);
    found.texts.erase(Role::subject);  // it is the span's, and does not end the recording
  }
  return found;
}

}  // namespace skelkern
