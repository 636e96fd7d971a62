#include "frame/json.hpp"

#include <nlohmann/json.hpp>

#include "frame/console.hpp"

namespace skelkern::cli {

struct Json::Converter {
  using Tree = nlohmann::ordered_json;

  static Tree convert(const Json& json) { return std::visit(Converter(), json.value_); }

  Tree operator()(const List& items) const {
    Tree list = Tree::array();
    for (const Json& item : items) list.push_back(convert(item));
    return list;
  }
  Tree operator()(const Fields& fields) const {
    Tree object = Tree::object();
    for (const Field& field : fields) object[field.name] = convert(field.value);
    return object;
  }
  template <class Scalar>
  Tree operator()(const Scalar& scalar) const {
    return scalar;
  }
};

Json Json::object(std::initializer_list<Field> fields) {
  Json json;
  json.value_.emplace<Fields>(fields);
  return json;
}

void Json::add(std::string name, Json value) {
  std::get<Fields>(value_).push_back({std::move(name), std::move(value)});
}

std::string Json::text(bool indented) const {
  return Converter::convert(*this).dump(indented ? 2 : -1, ' ', false,
                                        Converter::Tree::error_handler_t::replace);
}

void print_json(const Json& result) { write_output(result.text(true) + '\n'); }
void print_json_line(const Json& result) { write_output(result.text() + '\n'); }

}  // namespace skelkern::cli
