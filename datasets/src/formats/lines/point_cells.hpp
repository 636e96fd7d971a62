#pragma once

#include "reading/format.hpp"

namespace skelkern {

/// Whether a table keeps its joints in brackets: a point, or a whole pose, in one cell.
bool has_points_in_cells(const InputFile& file);

/// False if it does not.
bool read_points_in_cells(const InputFile& file, const Reading& reading, Sink& sink);

}  // namespace skelkern
