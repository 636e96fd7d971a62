#include "skelkern/frame_lines.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "formats/lines/json_line.hpp"
#include "formats/lines/table_rows.hpp"
#include "layouts/catalogue.hpp"
#include "open/frames/frame_gatherer.hpp"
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

// Lines are taken to come from the tracker whose files a model learnt from. Their pace is their
// own.
ReadOptions options_for_lines(const ReadOptions& given, const std::string& form) {
  ReadOptions options = with_habits_of_form(given, form);
  options.rate = given.rate;
  options.habits.erase(habits::usual_rate);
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
      : layout_(std::move(layout)), options_(options), source_(std::move(source)) {
    // The option may name a pipe, which can be read only once.
    options_.layout =
        load_layout_option(options.layout, options.encoding, LayoutSource::user).spelt_out;
    expect_json();
  }

  bool can_go_on() const { return !table_ || table_->ready(); }

  std::optional<Clip> feed(std::string_view line) {
    ++line_;
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    std::optional<FrameRow> row;
    try {
      row = read(line);
    } catch (const Error&) {
      if (frames_) frames_->skip();
      throw;
    }
    if (!row) return std::nullopt;
    return located([&] { return frames_->add(std::move(*row)); });
  }

  std::optional<Clip> finish() {
    return located([&] { return frames_ ? frames_->finish() : std::nullopt; });
  }

 private:
  std::string where() const { return fmt::format("{}:{}", source_, line_); }

  template <class Step>
  auto located(const Step& step) const -> decltype(step()) {
    try {
      return step();
    } catch (const Error& error) {
      fail("{}: {}", where(), error.what());
    }
  }

  void follow(const ReadOptions& options) {
    frames_.reset();
    json_.reset();
    table_.reset();
    rules_ = std::make_unique<ReadingRules>(
        options, RunOptions{},
        load_layout_option(options.layout, options.encoding, LayoutSource::user));
  }

  void expect_json() {
    const bool learnt_from_lines = habit(options_.habits, habits::form) == "jsonl";
    follow(options_for_lines(options_, learnt_from_lines ? "jsonl" : "csv"));
    json_ = std::make_unique<JsonRows>(layout_, rules_->layouts);
    frames_ =
        std::make_unique<FrameGatherer>(*rules_, rules_->layouts.usual_space(*layout_), *layout_);
  }

  std::optional<FrameRow> read(std::string_view line) {
    if (table_ && !table_->ready() && line.starts_with('{')) expect_json();  // that was no header
    if (table_) return table_row(line);
    const auto text = trimmed(line);
    if (text.empty()) return std::nullopt;
    check_limit(where(), line.size(), limits::line_bytes, "bytes in one line");
    is_json_ = is_json_ || text.starts_with('{');
    if (is_json_ || text.starts_with('[')) {
      const auto decoded = as_utf8(text, options_.encoding);
      if (!decoded) fail_to_decode(where(), "the text", options_.encoding);
      auto row =
          located([&] { return json_->read(parse_json_line(*decoded, rules_->options.columns)); });
      is_json_ = true;
      return row;
    }
    if (!is_tabular(text) || text.ends_with('}'))
      fail("{}: {}; expected a table's header, or a JSON object", where(), excerpt(text));
    follow(options_for_table(options_for_lines(options_, form_of("csv", text)), text, *layout_));
    table_ = std::make_unique<TableRows>(TableContext{rules_->options, rules_->layouts, source_});
    try {
      return table_row(line);
    } catch (const Error&) {
      // A pipe of bare numbers may be joined in the middle of a row.
      if (line_ == 1 && text.find_first_not_of("0123456789eE+-.,; \t") == std::string_view::npos)
        expect_json();
      throw;
    }
  }

  std::optional<FrameRow> table_row(std::string_view line) {
    auto row = table_->feed(line, line_);
    if (!frames_ && table_->ready()) {
      const TableColumns& columns = table_->columns();
      frames_ = std::make_unique<FrameGatherer>(*rules_, columns.full_space(), *columns.map.layout);
    }
    return row;
  }

  LayoutPtr layout_;
  ReadOptions options_;
  std::string source_;
  std::unique_ptr<ReadingRules> rules_;
  std::unique_ptr<JsonRows> json_;
  std::unique_ptr<TableRows> table_;
  std::unique_ptr<FrameGatherer> frames_;
  bool is_json_ = false;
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

std::optional<Clip> FrameLines::finish() { return state_->finish(); }
bool FrameLines::can_go_on() const { return state_->can_go_on(); }

}  // namespace skelkern
