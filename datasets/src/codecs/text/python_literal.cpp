#include "codecs/text/python_literal.hpp"

#include <cmath>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

// NOLINTBEGIN(misc-no-recursion): the depth is bounded
class LiteralParser {
 public:
  explicit LiteralParser(std::string_view text) : whole_(text), rest_(text) {}

  nlohmann::json whole() {
    auto tree = at_field() ? message(0) : value(0);
    if (!trimmed(rest_).empty()) fail("{} goes on after its brackets close", excerpt(whole_));
    if (has_tight_comma_ && has_other_gap_) {
      fail("{} may have decimal commas within its brackets; save it with points", excerpt(whole_));
    }
    return tree;
  }

 private:
  static constexpr int deepest = 8;
  static constexpr std::string_view openers = "([{";

  bool at(std::string_view letters) const {
    return !rest_.empty() && letters.find(rest_[0]) != std::string_view::npos;
  }

  std::string_view take(std::size_t count) {
    const auto taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool at_field() {
    rest_ = trimmed(rest_);
    const std::size_t end = rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
    return end > 0 && end < rest_.size() &&
           (rest_.substr(end, 2) == ": " || rest_.substr(end, 2) == " {");
  }

  // Protobuf prints fields with no commas, and repeats the name for each message in a list.
  nlohmann::json message(int depth) {
    check_limit("a cell", depth, deepest, "levels of nesting");
    auto fields = nlohmann::json::object();
    while (at_field()) {
      auto& field = fields[std::string(take(rest_.find_first_of(": ")))];
      const bool is_nested = take(2) == " {";
      if (!field.is_null() && !(is_nested && field.is_array()))
        fail("{} has a field twice", excerpt(whole_));
      if (is_nested) {
        field.push_back(message(depth + 1));
        if (take(1) != "}") fail("the brackets of {} do not pair up", excerpt(whole_));
      } else {
        field = value(depth);
      }
    }
    return fields;
  }

  nlohmann::json value(int depth) {
    rest_ = trimmed(rest_);
    if (at("'\"")) {
      const char quote = take(1)[0];
      const auto text = take(rest_.find(quote));
      take(1);
      return text;
    }
    const auto word = take(rest_.find_first_of("()[]{},;:= \t\r\n"));
    if (at(openers)) return group(depth + 1, !word.empty());
    if (word.empty()) fail("the brackets of {} do not pair up", excerpt(whole_));
    if (word == "...") {
      fail("{} has ... where Python left out some numbers; save array.tolist()", excerpt(whole_));
    }
    const auto number = is_one_of(word, "None null") ? NAN : number_in(word);
    if (!number) return word;
    return std::isnan(*number) ? nlohmann::json() : nlohmann::json(*number);
  }

  // A call such as `np.float32(1)` or `array([…], dtype=float32)` stands for its argument.
  nlohmann::json group(int depth, bool is_call) {
    check_limit("a cell", depth, deepest, "levels of nesting");
    const char closer = ")]}"[openers.find(take(1)[0])];
    auto items = nlohmann::json::array();
    auto named = nlohmann::json::object();
    while (true) {
      const auto gap = take(rest_.find_first_not_of(",; \t\r\n"));
      if (rest_.starts_with(closer)) break;
      auto item = closer != '}' && at_field() ? message(depth) : value(depth);
      if (item.is_number() && !items.empty())
        (gap == "," ? has_tight_comma_ : has_other_gap_) = true;
      if (at(":=")) {
        take(1);
        const double number = item.is_number() ? item.get<double>() : NAN;
        named[item.is_string() ? item.get<std::string>() : fmt::format("{}", number)] =
            value(depth);
      } else {
        items.push_back(std::move(item));
      }
    }
    take(1);
    if (items.empty() && !named.empty()) return named;
    return is_call && items.size() == 1 ? std::move(items[0]) : std::move(items);
  }

  std::string_view whole_;
  std::string_view rest_;
  bool has_tight_comma_ = false;  // between two numbers
  bool has_other_gap_ = false;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

nlohmann::json parse_python_literal(std::string_view text) { return LiteralParser(text).whole(); }

}  // namespace skelkern
