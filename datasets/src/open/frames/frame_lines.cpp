#include "skelkern/frame_lines.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "formats/json_lines/json_frames.hpp"
#include "layouts/catalogue.hpp"
#include "open/frames/table_stream.hpp"
#include "open/habits.hpp"

namespace skelkern {
namespace {

// A row of bare numbers that fits the layout, with or without a frame number before it.
ReadOptions options_for_table(ReadOptions options, std::string_view line, const Layout& layout) {
  Cells cells;
  cells.split(line, separator_of(line));
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (!cells.number(column)) return options;
  }
  const std::size_t values = layout.joints.size() * layout.axes;
  const std::size_t width = cells.filled();
  if (width != values && width != values + 1) return options;
  if (options.layout.empty() && find_known_layout(layout.name) != nullptr)
    options.layout = layout.name;
  constexpr double largest_count = 1e6;  // beyond it, a whole number is more likely a clock
  const double lead = *cells.number(0);
  if (width > values && options.columns.empty() && lead == std::floor(lead) && lead < largest_count)
    options.columns.emplace_back("frame=1");
  return options;
}

// Lines are taken to come from the tracker whose tables a model learnt from. Their pace is their
// own.
ReadOptions options_for_lines(const ReadOptions& given, std::string_view first_line) {
  ReadOptions options = with_habits_of_form(given, form_of("csv", first_line));
  options.rate = given.rate;
  return options;
}

// Whether a line has cells enough to be a header or a row.
bool is_tabular(std::string_view line) {
  Cells cells;
  cells.split(line, separator_of(line));
  return line.find_first_of(",;\t|") != std::string_view::npos || cells.number(0).has_value();
}

}  // namespace

class FrameLines::State {
 public:
  State(LayoutPtr layout, const ReadOptions& options, std::string source)
      : layout_(std::move(layout)),
        options_(options),
        source_(std::move(source)),
        json_(layout_, options_for_lines(options, "")) {}

  bool can_go_on() const { return !table_ || table_->ready(); }

  std::optional<Clip> feed(std::string_view line) {
    ++line_;
    if (table_ && !table_->ready() && line.starts_with('{')) table_.reset();  // that was no header
    if (table_) return table_->feed(line);
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    const auto text = trimmed(line);
    if (text.empty()) return std::nullopt;
    const std::string where = fmt::format("{}:{}", source_, line_);
    check_limit(where, line.size(), limits::line_bytes, "bytes in one line");
    is_json_ = is_json_ || text.starts_with('{');
    if (is_json_ || text.starts_with('[')) {
      const auto decoded = as_utf8(text, options_.encoding);
      if (!decoded) fail_to_decode(where, "the text", options_.encoding);
      Clip frame = json_.read(*decoded, where);
      is_json_ = true;
      return frame;
    }
    if (!is_tabular(text) || text.ends_with('}'))
      fail("{}: {}; expected a table's header, or a JSON object", where, excerpt(text));
    table_.emplace(options_for_table(options_for_lines(options_, text), text, *layout_), source_);
    for (std::size_t before = 1; before < line_; ++before) table_->feed("");  // it counts lines
    try {
      return table_->feed(line);
    } catch (const Error&) {
      // A pipe of bare numbers may be joined in the middle of a row.
      if (line_ == 1 && text.find_first_not_of("0123456789eE+-.,; \t") == std::string_view::npos)
        table_.reset();
      throw;
    }
  }

 private:
  LayoutPtr layout_;
  ReadOptions options_;
  std::string source_;
  JsonFrames json_;
  bool is_json_ = false;
  std::optional<TableStream> table_;
  std::size_t line_ = 0;
};

FrameLines::FrameLines(LayoutPtr layout, const ReadOptions& options, std::string source) {
  if (!layout) fail<UsageError>("{}: frames need a layout", source);
  state_ = std::make_unique<State>(std::move(layout), options, std::move(source));
}

FrameLines::FrameLines(FrameLines&&) noexcept = default;
FrameLines& FrameLines::operator=(FrameLines&&) noexcept = default;
FrameLines::~FrameLines() = default;

std::optional<Clip> FrameLines::feed(std::string_view line) { return state_->feed(line); }

bool FrameLines::can_go_on() const { return state_->can_go_on(); }

}  // namespace skelkern
