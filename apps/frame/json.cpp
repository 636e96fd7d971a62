#include "frame/json.hpp"

#include <nlohmann/json.hpp>

#include "frame/console.hpp"

namespace skelkern::cli {

using JsonTree = nlohmann::ordered_json;

Json::Json() : tree_(std::make_unique<JsonTree>()) {}
Json::Json(bool truth) : tree_(std::make_unique<JsonTree>(truth)) {}
Json::Json(double number) : tree_(std::make_unique<JsonTree>(number)) {}
Json::Json(std::int64_t number) : tree_(std::make_unique<JsonTree>(number)) {}
Json::Json(std::string_view text) : tree_(std::make_unique<JsonTree>(text)) {}

Json::Json(List items) : tree_(std::make_unique<JsonTree>(JsonTree::array())) {
  for (Json& item : items) tree_->push_back(std::move(*item.tree_));
}

Json::Json(const Json& other) : tree_(std::make_unique<JsonTree>(*other.tree_)) {}
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
  tree_.swap(other.tree_);
  return *this;
}

Json Json::object(std::initializer_list<Field> fields) {
  Json json;
  *json.tree_ = JsonTree::object();
  for (const Field& field : fields) json.add(field.name, field.value);
  return json;
}

void Json::add(const std::string& name, Json value) { (*tree_)[name] = std::move(*value.tree_); }

std::string Json::text(bool indented) const {
  const auto text = tree_->dump(indented ? 2 : -1, ' ', false, JsonTree::error_handler_t::replace);
  // JSON must escape only the controls of C0, but it too is shown on terminals.
  return printable(text, true);
}

void print_json(const Json& result) { write_output(result.text(true) + '\n'); }
void print_json_line(const Json& result) { write_output(result.text() + '\n'); }

}  // namespace skelkern::cli
