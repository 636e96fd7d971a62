#pragma once

#include "base/record.hpp"
#include "skelkern/model.hpp"

namespace skelkern {

/// All that a model file holds.
Record model_record(const Model& model);
/// Throws Error unless the record is whole and consistent.
Model model_from(const Record& record);

}  // namespace skelkern
