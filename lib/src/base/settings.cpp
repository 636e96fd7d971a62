#include "base/settings.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <sstream>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace skelkern {
namespace {

std::string spelled(const toml::node& node);

// Numbers get their shortest spelling: toml++ would write 0.36 as 0.35999999999999999.
std::string spelled_number(double number) {
  std::string text = fmt::format("{}", number);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string spelled_key(std::string_view key) {
  const bool bare = !key.empty() && std::all_of(key.begin(), key.end(), [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_';
  });
  return bare ? std::string(key) : spelled(toml::value<std::string>(key));
}

std::string spelled(const toml::node& node) {
  if (node.is_floating_point()) return spelled_number(node.ref<double>());
  Settings::Words items;
  if (const auto* list = node.as_array()) {
    for (const auto& item : *list) items.push_back(spelled(item));
    return '[' + joined(items) + ']';
  }
  if (const auto* table = node.as_table()) {
    for (const auto& [key, item] : *table)
      items.push_back(spelled_key(key) + " = " + spelled(item));
    return "{ " + joined(items) + " }";
  }
  std::ostringstream text;
  text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  return text.str();
}

std::string spelled_lines(const toml::table& table) {
  std::string lines;
  for (const auto& [key, node] : table) lines += spelled_key(key) + " = " + spelled(node) + '\n';
  return lines;
}

// toml++ recurses once for each part of a dotted key, and limits only the nesting of brackets.
// Keys on different lines can nest too.
void check_dots(std::string_view text, std::string_view source) {
  constexpr std::ptrdiff_t most_in_a_line = 4096;
  const auto check = [&](std::string_view part, std::ptrdiff_t most, std::string_view where) {
    const auto dots = std::count(part.begin(), part.end(), '.');
    if (dots <= most) return;
    fail<UsageError>("{}{}{} dots in {}; the limit is {}", source, source.empty() ? "" : ": ", dots,
                     where, most);
  };
  for (std::size_t start = 0; start < text.size();) {
    const auto line = text.substr(start, text.find('\n', start) - start);
    check(line, most_in_a_line, "one line");
    start += line.size() + 1;
  }
  check(text, 2 * most_in_a_line, "all");
}

toml::table parsed_value(std::string_view text) {
  try {
    return toml::parse(fmt::format("value = {}", text));
  } catch (const toml::parse_error&) {
    if (text.find(',') == std::string_view::npos) return toml::table{{"value", text}};
  }
  // What a shell leaves of a list: `a,b` or `[a, b]`.
  toml::array items;
  std::istringstream list{std::string(text)};
  for (std::string item; std::getline(list, item, ',');) {
    item.erase(0, item.find_first_not_of(" ["));
    item.erase(item.find_last_not_of(" ]") + 1);
    items.push_back(*parsed_value(item).get("value"));
  }
  return toml::table{{"value", items}};
}

using KeysOfTables = std::map<const toml::table*, std::set<std::string, std::less<>>>;

// `offered` gains the keys that are new to a table, and were given to its whole list.
void assign_within(toml::table& table, std::string_view key, const toml::node& value,
                   KeysOfTables& offered) {
  const auto dot = key.find('.');
  if (dot == std::string_view::npos || table.contains(key)) {
    table.insert_or_assign(key, value);
    return;
  }
  const auto head = key.substr(0, dot);
  const auto rest = key.substr(dot + 1);
  toml::node& child = table.emplace<toml::table>(head).first->second;
  if (child.is_table()) return assign_within(*child.as_table(), rest, value, offered);
  if (!child.is_array_of_tables()) fail<UsageError>("`{}` has no setting `{}`", head, rest);

  auto& list = *child.as_array();
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(rest.begin(), rest.end(), index);
  if (error != std::errc{}) {
    const auto name = rest.substr(0, rest.find('.'));
    for (auto& item : list) {
      if (!item.as_table()->contains(name)) offered[item.as_table()].emplace(name);
      assign_within(*item.as_table(), rest, value, offered);
    }
  } else if (index < list.size() && end != rest.end() && *end == '.') {
    assign_within(*list[index].as_table(), {end + 1, rest.end()}, value, offered);
  } else {
    fail<UsageError>("`{}`: expected {}.N.SETTING with N from 0 to {}", key, head, list.size() - 1);
  }
}

bool within(const toml::node& node, Range range) {
  const auto number = node.is_number() ? node.value<double>() : std::nullopt;
  return number && *number >= range.low && *number <= range.high;
}

bool among(const toml::node& node, const Settings::Words& choices) {
  return node.is_string() && (choices.empty() || std::count(choices.begin(), choices.end(),
                                                            node.ref<std::string>()) > 0);
}

std::string rule_for(const Settings::Words& choices) {
  return choices.empty() ? "expected text" : "expected one of " + joined(choices);
}

}  // namespace

struct Settings::View {
  struct Document {
    toml::table root;
    std::string source;
    KeysOfTables asked;
    KeysOfTables offered;

    // A value that was given to a whole list is for those of its tables that have the setting.
    void withdraw_offers(toml::array& list) {
      for (auto& item : list) {
        for (const auto& key : offered[item.as_table()]) {
          const auto asks = [&](const auto& other) {
            return asked[other.as_table()].contains(key);
          };
          if (!asks(item) && std::any_of(list.begin(), list.end(), asks))
            item.as_table()->erase(key);
        }
      }
    }
  };

  std::shared_ptr<Document> document;
  toml::table* table;
  std::string prefix;

  template <class T>
  toml::node& entry(std::string_view key, const T& fallback) const {
    document->asked[table].emplace(key);
    return table->insert(key, fallback).first->second;
  }

  template <class T>
  toml::array& list(std::string_view key, const std::vector<T>& fallback) const {
    toml::array items;
    for (const auto& item : fallback) items.push_back(item);
    const toml::node& node = entry(key, items);
    if (!node.is_array()) {
      items.clear();
      items.push_back(node);
      table->insert_or_assign(key, items);
    }
    return *table->get_as<toml::array>(key);
  }

  Settings child(toml::node& node, std::string_view name) const {
    return Settings(std::make_shared<View>(
        View{document, node.as_table(), fmt::format("{}{}.", prefix, name)}));
  }
};

Settings Settings::parse(std::string_view toml, std::string_view source) {
  check_dots(toml, source);
  auto document = std::make_shared<View::Document>();
  document->source = source;
  try {
    document->root = toml::parse(toml);
  } catch (const toml::parse_error& error) {
    fail<UsageError>("{}:{}: {}", source, error.source().begin.line, error.description());
  }
  return Settings(std::make_shared<View>(View{document, &document->root, ""}));
}

bool Settings::flag(std::string_view key, bool fallback) const {
  const auto& node = view_->entry(key, fallback);
  if (!node.is_boolean()) reject(key, "expected true or false");
  return node.ref<bool>();
}

int Settings::integer(std::string_view key, int fallback, Range range) const {
  const auto& node = view_->entry(key, fallback);
  if (!node.is_integer() || !within(node, range)) {
    reject(key, fmt::format("expected a whole number from {} to {}", range.low, range.high));
  }
  return static_cast<int>(node.ref<std::int64_t>());
}

double Settings::number(std::string_view key, double fallback, Range range) const {
  const auto& node = view_->entry(key, fallback);
  if (!within(node, range)) {
    reject(key, fmt::format("expected a number from {} to {}", range.low, range.high));
  }
  return node.value_or(fallback);
}

double Settings::share(std::string_view key, bool fallback) const {
  const auto& node = view_->entry(key, fallback);
  if (node.is_boolean()) return node.ref<bool>() ? 1 : 0;
  if (!within(node, {0, 1})) reject(key, "expected true, false or a number from 0 to 1");
  return node.value_or(0.0);
}

std::string Settings::word(std::string_view key, std::string_view fallback,
                           const Words& choices) const {
  const auto& node = view_->entry(key, fallback);
  if (!among(node, choices)) reject(key, rule_for(choices));
  return node.ref<std::string>();
}

Settings::Words Settings::words(std::string_view key, const Words& fallback,
                                const Words& choices) const {
  Words found;
  for (const auto& item : view_->list(key, fallback)) {
    if (!among(item, choices)) reject(key, rule_for(choices) + " for each item");
    found.push_back(item.ref<std::string>());
  }
  return found;
}

std::vector<double> Settings::numbers(std::string_view key, const std::vector<double>& fallback,
                                      Range range) const {
  std::vector<double> found;
  for (const auto& item : view_->list(key, fallback)) {
    if (!within(item, range)) {
      reject(key, fmt::format("expected numbers from {} to {}", range.low, range.high));
    }
    found.push_back(item.value_or(0.0));
  }
  return found;
}

Settings::Words Settings::alternatives(std::string_view key) const {
  check_dots(key, view_->document->source);  // a quoted key may spell its dots as escapes
  const auto dot = key.find('.');
  if (!has(key) && dot != std::string_view::npos) {
    return table(key.substr(0, dot)).alternatives(key.substr(dot + 1));
  }
  Words found;
  for (const auto& item : view_->list(key, Words{})) found.push_back(spelled(item));
  if (found.empty()) reject(key, "expected at least one value");
  return found;
}

Settings Settings::table(std::string_view key) const {
  auto& node = view_->entry(key, toml::table{});
  if (!node.is_table()) reject(key, fmt::format("expected a table, [{}]", key));
  return view_->child(node, key);
}

std::vector<Settings> Settings::tables(std::string_view key) const {
  std::vector<Settings> found;
  for (auto& item : view_->list(key, Words{})) {
    if (!item.is_table()) reject(key, fmt::format("expected tables, [[{}]]", key));
    found.push_back(view_->child(item, fmt::format("{}.{}", key, found.size())));
  }
  return found;
}

bool Settings::has(std::string_view key) const { return view_->table->contains(key); }

Settings::Words Settings::leaves() const {
  Words found;
  for (auto&& [key, node] : *view_->table) {
    if (!node.is_table()) {
      found.emplace_back(key);
      continue;
    }
    for (const auto& inner : view_->child(node, key).leaves()) {
      found.push_back(fmt::format("{}.{}", key.str(), inner));
    }
  }
  return found;
}

void Settings::assign(std::string_view key, std::string_view value) const {
  check_dots(fmt::format("{}={}", key, value), view_->document->source);
  assign_within(*view_->table, key, *parsed_value(value).get("value"), view_->document->offered);
}

void Settings::erase(std::string_view key) const {
  const auto dot = key.find('.');
  if (view_->table->erase(key) > 0 || dot == std::string_view::npos) return;
  const auto head = key.substr(0, dot);
  auto* inner = view_->table->get_as<toml::table>(head);
  if (inner == nullptr) return;
  view_->child(*inner, head).erase(key.substr(dot + 1));
  if (inner->empty()) view_->table->erase(head);
}

void Settings::reject(std::string_view key, std::string_view rule) const {
  std::string place = view_->document->source;
  const auto found = view_->table->find(key);
  const bool present = found != view_->table->end();
  if (present && !place.empty() && found->first.source().begin.line > 0) {
    place += fmt::format(":{}", found->first.source().begin.line);
  }
  fail<UsageError>("{}{}{}{}{}: {}", place, place.empty() ? "" : ": ", view_->prefix, key,
                   present ? " = " + spelled(found->second) : "", rule);
}

void Settings::reject_unread() const {
  const auto& asked = view_->document->asked[view_->table];
  for (auto&& [key, node] : *view_->table) {
    if (!asked.contains(key.str())) {
      reject(key, "unknown setting; here there are " + joined(Words(asked.begin(), asked.end())));
    }
    if (node.is_table()) table(key).reject_unread();
    if (!node.is_array_of_tables()) continue;
    view_->document->withdraw_offers(*node.as_array());
    for (const auto& item : tables(key)) item.reject_unread();
  }
}

std::string Settings::toml() const {
  std::string values;
  std::string sections;
  for (const auto& [key, node] : *view_->table) {
    if (node.is_table()) {
      sections += fmt::format("\n[{}]\n{}", spelled_key(key), spelled_lines(*node.as_table()));
    } else if (node.is_array_of_tables()) {
      for (const auto& item : *node.as_array()) {
        sections += fmt::format("\n[[{}]]\n{}", spelled_key(key), spelled_lines(*item.as_table()));
      }
    } else {
      values += fmt::format("{} = {}\n", spelled_key(key), spelled(node));
    }
  }
  return values + sections;
}

}  // namespace skelkern
