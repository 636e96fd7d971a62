#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skelkern {

/// A closed interval.
struct Range {
  double low = 0;
  double high = 0;
};

/// One table of a TOML document, read by the code that it configures. Each getter checks its value
/// and writes its default back, so that a document which has been read spells everything out.
/// Errors are UsageErrors that give the source, line, key, value and rule. Copies share the
/// document.
class Settings {
 public:
  using Words = std::vector<std::string>;

  static Settings parse(std::string_view toml, std::string_view source);

  bool flag(std::string_view key, bool fallback) const;
  /// False unless given, and then not spelt out: stored features are known by their recipe's text.
  bool opted(std::string_view key) const { return has(key) && flag(key, false); }
  int integer(std::string_view key, int fallback, Range range) const;
  double number(std::string_view key, double fallback, Range range) const;
  /// A number from 0 to 1, for which `false` and `true` may stand.
  double share(std::string_view key, bool fallback) const;
  /// With no `choices`, any text will do.
  std::string word(std::string_view key, std::string_view fallback, const Words& choices) const;
  /// A lone value counts as a list of one.
  Words words(std::string_view key, const Words& fallback, const Words& choices) const;
  std::vector<double> numbers(std::string_view key, const std::vector<double>& fallback,
                              Range range) const;
  /// The items of a list as TOML text, whatever their type.
  Words alternatives(std::string_view key) const;

  Settings table(std::string_view key) const;
  std::vector<Settings> tables(std::string_view key) const;
  bool has(std::string_view key) const;
  /// The keys that hold values, at any depth, joined by dots.
  Words leaves() const;

  /// Sets a dotted key from TOML text or a bare word. Within a list of tables, a number picks one
  /// and anything else applies to all that have the setting.
  void assign(std::string_view key, std::string_view value) const;
  /// Removes a dotted key, if it is there.
  void erase(std::string_view key) const;

  [[noreturn]] void reject(std::string_view key, std::string_view rule) const;
  /// Rejects the first key, at any depth, that no getter asked for.
  void reject_unread() const;
  std::string toml() const;

  /// The row of `kinds` whose `name` the key gives; by default the first.
  template <class Kinds>
  const auto& choose(std::string_view key, const Kinds& kinds) const {
    Words names;
    for (const auto& kind : kinds) names.emplace_back(kind.name);
    const std::string chosen = word(key, names.front(), names);
    auto kind = std::begin(kinds);
    while (kind->name != chosen) ++kind;
    return *kind;
  }

 private:
  struct View;
  explicit Settings(std::shared_ptr<const View> view) : view_(std::move(view)) {}
  std::shared_ptr<const View> view_;
};

}  // namespace skelkern
