#pragma once

#include "descriptor/descriptor.hpp"
#include "descriptor/normalisation.hpp"

namespace skelkern {

/// Any kind of descriptor, with `finish` applied to each of its tensors.
DescriptorMaker finished(DescriptorMaker make, const Finish& finish);

}  // namespace skelkern
