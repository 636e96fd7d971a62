#pragma once

#include <cstddef>
#include <string>

#include "base/record.hpp"
#include "recogniser/extractor.hpp"
#include "skelkern/files.hpp"
#include "store/catalogue.hpp"

namespace skelkern {

/// All that a feature file holds beside its rows.
struct FeatureHeader {
  Catalogue catalogue{};
  std::string recipe{};    ///< As TOML.
  std::string identity{};  ///< Extractor::identity(): equal for files whose rows are comparable.
  int most_people = 1;     ///< What the extractor was made for.
  std::size_t dimensions = 0;
  Record columns{};  ///< Which tensor lies where, for other tools.
  Shard shard{};
  std::string whole{};  ///< For one of several shards, a digest of all their clips together.
};

/// A table with a line for each tensor in a row of features: its descriptor, kind, first column,
/// size, packing, shape and joints. Short shapes and lists of joints are padded with −1.
Record column_map(std::span<const DescriptorColumns> descriptors);

Record header_record(const FeatureHeader& header);
FeatureHeader header_from(const Record& record);

}  // namespace skelkern
