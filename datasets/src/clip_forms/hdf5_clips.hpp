#pragma once

#include "reading/format.hpp"

namespace skelkern {

/// Our own clip files, and feature files, which carry their clips.
Format hdf5_format();

}  // namespace skelkern
