#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace skelkern::cli {

/// A JSON value to be written. It keeps nlohmann-json, which is slow to compile, to one source
/// file. Fields stay in the order given; NaN becomes null.
class Json {
 public:
  using List = std::vector<Json>;
  struct Field;

  Json();
  Json(bool truth);
  Json(double number);
  Json(std::int64_t number);
  template <std::integral Whole>
  Json(Whole number) : Json(static_cast<std::int64_t>(number)) {}
  Json(std::string_view text);
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(List items);
  template <class Item>
  Json(const std::vector<Item>& items) : Json(List(items.begin(), items.end())) {}
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(Json other) noexcept;
  ~Json();

  static Json object(std::initializer_list<Field> fields);
  /// Adds a field to an object.
  void add(const std::string& name, Json value);

  /// On one line unless indented. Bytes that are not UTF-8 become U+FFFD.
  std::string text(bool indented = false) const;

 private:
  std::unique_ptr<nlohmann::ordered_json> tree_;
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
