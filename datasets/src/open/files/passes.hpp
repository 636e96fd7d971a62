#pragma once

#include <memory>

#include "open/files/harvest.hpp"
#include "open/files/recognition.hpp"
#include "open/rules.hpp"

namespace skelkern {

/// What one pass over the files gave, under one choice of options.
struct Pass {
  std::unique_ptr<ReadingRules> rules{};
  Harvest harvest{};
  Account account{};
  std::shared_ptr<const ClipSource> adopted{};  ///< Finished clips, in place of the harvest's.
};

Pass read_once(const Inputs& inputs, const Claim& claim, const ReadOptions& options,
               const LayoutOption& layout, const RunOptions& run);

using OnePass = std::function<Pass(const ReadOptions&, const LayoutOption&)>;

/// A pass, and another under a better layout if the bodies call for one.
Pass read_and_check(const OnePass& read, ReadOptions options, const LayoutOption& layout,
                    const std::string& shown);

/// Reads the files, and again under another layout if the bodies call for it, or if they need one
/// and the options are a model's. `layout` is that of the options.
Pass read_files(const Inputs& inputs, const Claim& claim, ReadOptions options,
                const LayoutOption& layout, const RunOptions& run);

/// How the pass read data of this form, for a model to remember.
InputHabits settled_habits(const Pass& pass, const std::string& form);
/// Hands the harvest's warnings to the run, and its notes and what it skipped to the account.
void close_account(Pass& pass, const RunOptions& run);

/// Takes the pieces of a harvest, as whole takes of one layout, upright. Fails if the layouts
/// differ by more than order and absent joints, or if the up axis is unclear.
std::shared_ptr<const ClipSource> gather_takes(Harvest& harvest, const ReadingRules& rules,
                                               const std::string& shown);

}  // namespace skelkern
