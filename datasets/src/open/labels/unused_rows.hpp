#pragma once

#include "codecs/files/inputs.hpp"
#include "open/files/harvest.hpp"
#include "open/labels/side_table.hpp"

namespace skelkern {

/// Once all is read, accounts for each row of a side table that went to no recording. A table may
/// cover more than the data, but a row that names no file anywhere is a slip, and fails.
void account_for_rows(const SideTable& table, const Inputs& inputs, const ReadOptions& options,
                      Harvest& harvest);

}  // namespace skelkern
