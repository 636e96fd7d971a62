#pragma once

#include <cstddef>
#include <string>

#include "base/record.hpp"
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

Record header_record(const FeatureHeader& header);
FeatureHeader header_from(const Record& record);

}  // namespace skelkern
