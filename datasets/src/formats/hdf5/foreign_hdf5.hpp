#pragma once

#include "reading/format.hpp"
#include "store/foreign_file.hpp"

namespace skelkern {

/// Reads another program's HDF5 file: SLEAP's, a pandas store, or else any named arrays.
void read_foreign_hdf5(const ForeignFile& arrays, const InputFile& file, const Reading& reading,
                       Sink& sink);

/// Each is false if the file is of another kind.
bool read_sleap_analysis(const ForeignFile& arrays, const InputFile& file, const Reading& reading,
                         Sink& sink);
bool read_pandas_store(const ForeignFile& arrays, const InputFile& file, const Reading& reading,
                       Sink& sink);

/// For a model's habits: `hdf5` for our own, `csv` for a data frame, and else `other hdf5`.
std::string form_of_hdf5(const InputFile& file);

}  // namespace skelkern
