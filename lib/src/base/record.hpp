#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace skelkern {

/// Row-major. An empty shape is a scalar.
template <class T>
struct Array {
  std::vector<std::size_t> shape{};
  std::vector<T> values{};

  bool operator==(const Array&) const = default;
};

/// Named texts and arrays: what a fitted object saves of itself, so that `store` can write any
/// kind without knowing it. A `/` in a name makes a group.
class Record {
 public:
  using Texts = std::vector<std::string>;
  using Value = std::variant<std::string, Texts, Array<float>, Array<double>, Array<int>>;
  /// In an expected shape, accepts any length.
  static constexpr std::size_t any = -1;

  void put(const std::string& name, Value value) { values_[name] = std::move(value); }
  void put_number(const std::string& name, double number);
  void put_group(const std::string& name, const Record& group);

  /// Each throws Error if the entry is absent, of another type or shape, or not finite.
  const std::string& text(const std::string& name) const;
  const Texts& texts(const std::string& name) const;
  double number(const std::string& name) const;
  double number(const std::string& name, double low, double high) const;
  template <class T>
  const Array<T>& array(const std::string& name, const std::vector<std::size_t>& shape) const;

  /// The entries under `name/`; empty if there are none.
  Record group(const std::string& name) const;
  const std::map<std::string, Value>& entries() const { return values_; }
  bool operator==(const Record&) const = default;

 private:
  template <class T>
  const T& get(const std::string& name) const;

  std::map<std::string, Value> values_;
};

}  // namespace skelkern
