#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "skelkern/clip.hpp"
#include "skelkern/run_options.hpp"
#include "skelkern/splits.hpp"

namespace skelkern {

struct ProtocolOptions {
  std::string name{};       ///< One of protocol_names(), or empty for the data set's usual one.
  std::string benchmark{};  ///< As Dataset::benchmark() gives it.
  std::vector<std::string> train_subjects{};  ///< In place of `name`: one split, trained on these.
  int folds = 5;                              ///< For `k-fold`.
  std::uint64_t seed = 1;                     ///< For splits that are drawn at random.
  bool numeric = false;  ///< The labels are numbers, so a tested one need not be trained on.
};

/// Keeps each subject on one side of a split, or, where there are no subject ids, each recording.
/// Copies of one performance, found from their coordinates, stay together too. Unlabelled clips are
/// left out, and so are splits that test no class that they train on. Throws Error if the data
/// cannot be split that way.
Protocol make_protocol(const ClipSource& clips, const ProtocolOptions& options = {},
                       const RunOptions& run = {});
/// From the names alone. It cannot see copies, so evaluate() leaves untested any that it parts.
Protocol make_protocol(std::span<const ClipInfo> clips, const ProtocolOptions& options = {},
                       const RunOptions& run = {});

std::vector<std::string> protocol_names();

}  // namespace skelkern
