#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace skelkern::cli {

/// A JSON value to be written. It keeps nlohmann-json, which is slow to compile, to one source
/// file. Fields stay in the order given; NaN becomes null.
class Json {
 public:
  using List = std::vector<Json>;
  struct Field;

  // NOLINTBEGIN(google-explicit-constructor): values convert, as they do in JSON itself
  Json() = default;
  Json(bool truth) : value_(truth) {}
  Json(double number) : value_(number) {}
  template <std::integral Whole>
  Json(Whole number) : value_(static_cast<std::int64_t>(number)) {}
  Json(const char* text) : value_(std::string(text)) {}
  Json(std::string_view text) : value_(std::string(text)) {}
  Json(std::string text) : value_(std::move(text)) {}
  Json(List items) : value_(std::move(items)) {}
  template <class Item>
  Json(const std::vector<Item>& items) : value_(List(items.begin(), items.end())) {}
  // NOLINTEND(google-explicit-constructor)

  static Json object(std::initializer_list<Field> fields);
  /// Adds a field to an object.
  void add(std::string name, Json value);

  /// On one line unless indented. Bytes that are not UTF-8 become U+FFFD.
  std::string text(bool indented = false) const;

 private:
  struct Converter;
  using Fields = std::vector<Field>;
  std::variant<std::nullptr_t, bool, std::int64_t, double, std::string, List, Fields> value_;
};

struct Json::Field {
  std::string name{};
  Json value{};
};

/// The result of a command run with --json.
void print_json(const Json& result);
/// One line of a stream of results.
void print_json_line(const Json& result);

}  // namespace skelkern::cli
