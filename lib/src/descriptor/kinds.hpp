#pragma once

#include "descriptor/descriptor.hpp"

// Each reads the settings of one kind of descriptor, and is defined in the file of its name.

namespace skelkern {

DescriptorMaker read_sck(const Settings& settings);
DescriptorMaker read_dck(const Settings& settings);
DescriptorMaker read_body(const Settings& settings);
DescriptorMaker read_kernel_maps(const Settings& settings);
/// In sck.cpp, of which it is a case.
DescriptorMaker read_hok(const Settings& settings);

}  // namespace skelkern
