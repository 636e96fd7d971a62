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

/// A list of texts, or of tuples of them, in protocol 0 of pickle. It is scanned, and nothing is
/// run. Empty if it holds anything else.
std::vector<std::vector<std::string>> names_in_pickle(std::string_view text);

/// For a model's habits: `hdf5` for our own, `csv` for a data frame, and else `other hdf5`.
std::string form_of_hdf5(const InputFile& file);

}  // namespace skelkern
