#include "tables/table_stream.hpp"

#include <cmath>

#include "base/fail.hpp"
#include "input/limits.hpp"
#include "reading/gaps.hpp"
#include "reading/harvest.hpp"
#include "tables/clock.hpp"
#include "tables/row_reader.hpp"
#include "text/encoding.hpp"

namespace skelkern {

class TableStream::State {
 public:
  State(const ReadOptions& options, std::string source)
      : rules_(options, {}, false), source_(std::move(source)), up_(rules_.up) {}

  bool ready() const { return row_.has_value(); }

  std::optional<Clip> feed(std::string_view line) {
    ++line_;
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    while (line.ends_with('\n') || line.ends_with('\r')) line.remove_suffix(1);
    if (line.find_first_not_of(" \t,;") == std::string_view::npos) return std::nullopt;
    if (line.size() > limits::line_bytes) {
      check_limit(fmt::format("{}:{}", source_, line_), line.size(), limits::line_bytes,
                  "bytes in one line");
    }
    if (!row_ && !find_header(line)) return std::nullopt;
    try {
      return row_->take(line) ? std::optional(frame()) : std::nullopt;
    } catch (const Error& error) {
      ++count_;
      fail("{}:{}: {}", source_, line_, error.what());
    }
  }

 private:
  // True if this line is already data.
  bool find_header(std::string_view line) {
    if (line.find('\0') != std::string_view::npos || preamble_.size() == rows_to_preview) {
      fail("{}:{}: expected UTF-8 text with a header such as frame,nose_x,nose_y", source_, line_);
    }
    preamble_.push_back(as_utf8(line));
    const std::vector<std::string_view> rows(preamble_.begin(), preamble_.end());
    auto found = find_columns(rows, {rules_.options, rules_.layouts, source_});
    if (!found) return false;
    if (!found->map.layout) {
      fail("{}: a pipe needs a row for each frame, not for each joint; give this table as a file",
           source_);
    }
    columns_ = std::move(*found);
    space_ = columns_.full_space();
    if (up_ == nullptr && !space_.up.empty()) up_ = &up_axis(space_.up);
    if (up_ != nullptr) check_up_axis(*up_, *columns_.map.layout);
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
    clip.name = as_utf8(row_->text(columns_.roles.find(Role::clip)));
    clip.label = as_utf8(row_->text(columns_.roles.find(Role::label)));
    mask_zeros(clip);
    set_upright(clip);
    set_time(clip);
    ++count_;
    return clip;
  }

  // With no later frames to go by, the first body decides.
  void set_upright(Clip& clip) {
    if (const double metres = rules_.metres > 0 ? rules_.metres : space_.metres; metres > 0) {
      for (float& value : clip.coordinates) value = static_cast<float>(value * metres);
    }
    const UpAxis* up = up_;
    if (up == nullptr) {
      const Posture posture(clip);
      up = posture.judge(space_.usual_up, clip.layout->axes).up;
      if (up == nullptr) fail("the body does not show which axis points up; give --up");
      if (posture.seen()) up_ = up;
    }
    turn_upright(clip, *up);
  }

  void set_time(Clip& clip) {
    if (rules_.options.rate > 0) {
      clip.times = {static_cast<double>(clip.frame_number(0)) / rules_.options.rate};
      return;
    }
    const double stamp = row_->time();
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
  const UpAxis* up_;
  std::vector<std::string> preamble_;
  TableColumns columns_;
  Space space_;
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
