#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skelkern/protocols.hpp"

namespace skelkern {

/// Clips that stay on one side of every split: a subject's, or failing that a recording's.
struct ClipGroup {
  std::string name{};
  std::vector<std::size_t> clips{};
  bool is_subject = false;
};

/// The labelled clips of a data set, in groups, as a protocol is given them.
class Cohort {
 public:
  /// Places in groups().
  using Selection = std::vector<std::size_t>;

  /// The clips and the options must outlive it.
  Cohort(std::span<const ClipInfo> clips, const ProtocolOptions& options, const RunOptions& run);

  const ProtocolOptions& options() const { return options_; }
  const ClipInfo& clip(std::size_t index) const { return clips_[index]; }
  /// In rising order.
  const std::vector<std::size_t>& labelled() const { return labelled_; }
  const std::vector<std::string>& classes() const { return classes_; }
  /// In the natural order of their names.
  const std::vector<ClipGroup>& groups() const { return groups_; }
  bool by_subject() const;
  /// What a group is: `subject` or `recording`.
  std::string_view unit() const { return by_subject() ? "subject" : "recording"; }

  /// Deals the groups into folds at random. Groups that hold one class only are dealt class by
  /// class, so that each fold gets its share.
  std::vector<Selection> deal(std::size_t folds, std::uint64_t round = 0) const;

  /// Trains on the chosen groups and tests on the others. It is named after the chosen.
  Split training_on(const Selection& chosen) const;
  Split holding_out(const Selection& chosen, std::string name) const;
  Split split_by(std::string name, const std::function<bool(const ClipInfo&)>& trains) const;

 private:
  std::span<const ClipInfo> clips_;
  const ProtocolOptions& options_;
  std::vector<std::size_t> labelled_;
  std::vector<std::string> classes_;
  std::vector<ClipGroup> groups_;
};

/// The one number in a name such as `3`, `03` or `subject_3`.
std::optional<int> sole_number(std::string_view name);

}  // namespace skelkern
