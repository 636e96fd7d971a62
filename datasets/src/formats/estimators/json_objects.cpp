#include "formats/estimators/json_objects.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/json_nan.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

class ObjectFinder final : public nlohmann::json::json_sax_t {
 public:
  ObjectFinder(std::string shown, std::string_view text,
               const std::function<void(const JsonObject&)>& visit)
      : shown_(std::move(shown)), text_(text), visit_(visit), open_(1) {}

  bool null() override { return add(std::numeric_limits<double>::quiet_NaN()); }
  bool number_integer(number_integer_t value) override { return add(static_cast<double>(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(static_cast<double>(value)); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool boolean(bool value) override { return add_text(value ? "true" : "false"); }
  bool string(string_t& value) override { return add_text(value); }
  bool binary(binary_t& /*value*/) override { return true; }

  bool start_object(std::size_t /*size*/) override {
    descend();
    const std::string& key = open_.back().key;
    open_.emplace_back().object.key = key;
    return true;
  }
  bool key(string_t& name) override {
    open_.back().key = name;
    open_.back().field = nullptr;
    return true;
  }
  bool end_object() override {
    visit_(open_.back().object);
    open_.pop_back();
    --depth_;
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    descend();
    Level& level = open_.back();
    if (level.run > 0) field().irregular = true;
    if (level.lists == 0 && level.object.lists.size() < limits::columns)
      level.object.lists.push_back(level.key);
    ++level.lists;
    return true;
  }
  bool end_array() override {
    Level& level = open_.back();
    if (level.run > 0) {
      JsonField& list = field();
      if (list.width != 0 && list.width != level.run) list.irregular = true;
      list.width = std::exchange(level.run, 0);
    }
    --level.lists;
    --depth_;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    const auto read = text_.substr(0, position > 0 ? position - 1 : 0);
    const auto line = std::count(read.begin(), read.end(), '\n') + 1;
    if (trimmed(text_.substr(read.size())).empty()) {
      fail("{}:{}: the JSON ends too soon. The file may be cut off", shown_, line);
    }
    fail("{}:{}: this is not valid JSON, at {}", shown_, line, excerpt(text_.substr(read.size())));
  }

 private:
  struct Level {
    JsonObject object{};
    std::string key{};
    JsonField* field = nullptr;  // of that key, once it has a value
    int lists = 0;               // open within it
    std::size_t run = 0;         // numbers in the innermost
  };

  void descend() { check_limit(shown_, ++depth_, limits::nesting, "levels of nesting"); }

  JsonField& field() {
    Level& level = open_.back();
    if (level.field == nullptr) {
      check_limit(shown_, level.object.fields.size(), limits::columns, "keys in one object");
      level.field = &(level.object.fields[level.key] = {});
    }
    return *level.field;
  }

  bool add(double value) {
    if (open_.back().lists == 0) return add_text(fmt::format("{}", value));
    ++open_.back().run;
    JsonField& list = field();
    if (++list.count <= limits::columns) list.numbers.push_back(static_cast<float>(value));
    return true;
  }

  bool add_text(std::string_view text) {
    field().text = text;
    if (open_.back().lists > 0) field().irregular = true;
    return true;
  }

  std::string shown_;
  std::string_view text_;
  const std::function<void(const JsonObject&)>& visit_;
  std::deque<Level> open_;  // the first stands for the file; a deque leaves their keys in place
  std::size_t depth_ = 0;
};

}  // namespace

const JsonField* JsonObject::find(std::string_view name) const {
  const auto found = fields.find(name);
  return found == fields.end() ? nullptr : &found->second;
}

void each_json_object(const InputFile& file, const std::function<void(const JsonObject&)>& visit) {
  std::string storage;
  auto text = decode_text(file, storage);
  if (may_have_loose_numbers(text)) text = storage = as_strict_json(text);
  ObjectFinder finder(file.shown(), text, visit);
  nlohmann::json::sax_parse(text.begin(), text.end(), &finder);
}

}  // namespace skelkern
