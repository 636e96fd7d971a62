#pragma once

#include <span>
#include <string>
#include <vector>

#include "codecs/text/cells.hpp"
#include "formats/tables/vocabulary.hpp"

namespace skelkern {

/// The roles of a table's columns, by their headings and by the user's `ROLE=NAME` choices.
class ColumnRoles {
 public:
  ColumnRoles() = default;
  /// A choice may give a column's number, from 1, and end in `?` if the column need not be there.
  /// Throws UsageError for a malformed choice.
  ColumnRoles(const std::vector<std::string>& headings, const std::vector<std::string>& choices);

  const ColumnMeaning& operator[](std::size_t column) const { return meanings_[column]; }
  void set(std::size_t column, Role role) { meanings_[column] = {role}; }
  /// The best named first.
  std::vector<int> all(Role role) const;
  /// The best named, or -1.
  int find(Role role) const;
  bool has(Role role) const { return find(role) >= 0; }
  bool has_clock() const { return has(Role::frame) || has(Role::time); }
  /// If several columns were chosen as the label: these, each with a 1 in the rows of its class.
  const std::vector<int>& flags() const { return flags_; }
  /// A choice that names no column of this table, or nothing.
  const std::string& unmet() const { return unmet_; }

 private:
  std::vector<ColumnMeaning> meanings_;
  std::vector<int> flags_;
  std::string unmet_;
};

/// Where a row has several labels at once, it stands between them.
inline constexpr std::string_view between_labels{"\0", 1};

/// The headings of the `flags` that are 1 in a row, other than `background`. Throws Error, and
/// leaves the caller to say where.
std::vector<std::string> raised_flags(const Cells& row, std::span<const int> flags,
                                      const std::vector<std::string>& headings);

}  // namespace skelkern
