#include "open/frames/table_stream.hpp"

#include <cmath>

#include <algorithm>
#include <utility>
#include "base/fail.hpp"
#include "base/unicode.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/clock.hpp"
#include "codecs/text/encoding.hpp"
#include "formats/tables/row_reader.hpp"
#include "open/files/harvest.hpp"
#include "open/frames/live_frames.hpp"

namespace skelkern {

class TableStream::State {
 public:
  State(const ReadOptions& options, std::string source)
      : rules_(options, {}, false), source_(std::move(source)) {}

  bool ready() const { return row_.has_value() && !undecodable_; }

  std::optional<Clip> feed(std::string_view line) {
    ++line_;
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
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
    const auto text = as_utf8(bytes, rules_.options.encoding);
    const std::string_view row = text ? *text : bytes;
    if (!row_ && !find_header(row)) {
      if (!text) fail_to_decode(where(), "the text", rules_.options.encoding);
      return std::nullopt;
    }
    std::optional<Clip> found;
    try {
      if (row_->take(row)) found = frame();
    } catch (const Error& error) {
      ++count_;
      fail("{}: {}", where(), error.what());
    }
    // Noise on the line is one bad row. A sound row in another encoding is the first of many.
    undecodable_ = !text;
    if (!text) fail_to_decode(where(), "the text", rules_.options.encoding);
    return found;
  }

 private:
  std::string where() const { return fmt::format("{}:{}", source_, line_); }

  // A row spans lines while a quote is open. A stray quote must not swallow the rows after it.
  bool completes_row(std::string_view line) {
    const bool whole_row =
        row_ && line.find('"') == std::string_view::npos &&
        std::ranges::count(line, columns_.separator) + 1 >= std::ssize(columns_.headings);
    if (open_lines_ > 0 && (whole_row || open_lines_ > most_lines_in_row)) {
      open_row_.clear();
      count_ += 2;
      fail("{}: the quote opened on line {} is never closed", where(),
           line_ - std::exchange(open_lines_, 0));
    }
    open_row_.append(open_lines_ > 0 ? "\n" : "").append(line);
    open_lines_ = ends_within_quotes(line, open_lines_ > 0) ? open_lines_ + 1 : 0;
    return open_lines_ == 0;
  }

  // True if this line is already data.
  bool find_header(std::string_view line) {
    if (line.find('\0') != std::string_view::npos || preamble_.size() == rows_to_preview) {
      fail("{}:{}: expected UTF-8 text with a header such as frame,nose_x,nose_y", source_, line_);
    }
    preamble_.emplace_back(line);
    const std::vector<std::string_view> rows(preamble_.begin(), preamble_.end());
    auto found = find_columns(rows, {rules_.options, rules_.layouts, source_});
    if (!found) return false;
    if (!found->map.layout) {
      fail("{}: a pipe needs a row for each frame, not for each joint; give this table as a file",
           source_);
    }
    if (found->frames > 1)
      fail("{}: a pipe needs a row for each frame, not for each clip", source_);
    columns_ = std::move(*found);
    frames_.emplace(rules_, columns_.full_space(), *columns_.map.layout);
    test_.emplace(*columns_.map.layout, rules_.options);
    row_.emplace(columns_);
    return columns_.header_rows < rows.size();
  }

  Clip frame() {
    Clip clip(columns_.map.layout, columns_.bodies, 1);
    const std::size_t width = clip.coordinates.size() / clip.people;
    std::vector<float> values(width + clip.scores.size());
    for (int body = 0; body < clip.people; ++body) {
      row_->fill_pose(body, *test_, values);
      std::copy_n(values.data(), width, clip.point(body, 0, 0).data());
      std::copy_n(values.data() + width, clip.scores.size(), clip.scores.data());
    }
    const double number = row_->frame();
    clip.frame_numbers = {std::isnan(number) ? count_ : std::llround(number)};
    clip.name = composed(row_->text(columns_.roles.find(Role::clip)));
    clip.label = composed(row_->text(columns_.roles.find(Role::label)));
    frames_->finish(clip);
    set_time(clip);
    ++count_;
    return clip;
  }

  void set_time(Clip& clip) {
    if (rules_.options.rate > 0) {
      clip.times = {static_cast<double>(clip.frame_number(0)) / rules_.options.rate};
      return;
    }
    const double stamp = row_->time_is_clock() ? unwound_(row_->time()) : row_->time();
    if (std::isnan(stamp)) return;
    double seconds =
        row_->time_is_clock() ? 1 : columns_.roles[columns_.roles.find(Role::time)].seconds;
    if (seconds == 0) {
      constexpr std::size_t enough_stamps = 8;
      if (stamps_.size() < enough_stamps) stamps_.push_back(stamp);
      if (stamps_.size() == enough_stamps) seconds = unit_of_step(typical_step(stamps_)).seconds;
    }
    if (seconds > 0) clip.times = {stamp * seconds};
  }

  ReadingRules rules_;
  std::string source_;
  std::vector<std::string> preamble_;
  TableColumns columns_;
  std::optional<LiveFrames> frames_;
  ClockUnwinder unwound_;
  std::string open_row_;
  std::size_t open_lines_ = 0;
  bool undecodable_ = false;
  std::optional<RowReader> row_;
  std::optional<ConfidenceTest> test_;
  std::vector<double> stamps_;
  std::size_t line_ = 0;
  std::int64_t count_ = 0;
};

TableStream::TableStream(const ReadOptions& options, std::string source)
    : state_(std::make_unique<State>(options, std::move(source))) {}

TableStream::~TableStream() = default;

std::optional<Clip> TableStream::feed(std::string_view line) { return state_->feed(line); }

bool TableStream::ready() const { return state_->ready(); }

}  // namespace skelkern
