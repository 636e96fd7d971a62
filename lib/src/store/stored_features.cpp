#include "store/stored_features.hpp"

#include <cmath>

#include "store/file_reader.hpp"

namespace skelkern {

StoredFeatures::StoredFeatures(const std::filesystem::path& file)
    : reader_(std::make_shared<FileReader>(file)) {
  const Record record = reader_->load(FileKind::features, {"features"});
  reader_->checked([&] {
    header_ = header_from(record);
    reader_->expect({"features", Number::float32, {rows(), columns()}});
  });
}

const std::string& StoredFeatures::name() const { return reader_->name(); }

std::span<const float> StoredFeatures::row(std::size_t index, std::vector<float>& scratch) const {
  scratch.resize(columns());
  reader_->checked([&] {
    reader_->table("features").read_rows(index, std::span(scratch));
    int faults = 0;  // counted without a branch, so that the loop is vectorised
    for (const float value : scratch) faults += static_cast<int>(!std::isfinite(value));
    if (faults > 0) {
      fail("the features of clip {} are not finite", header_.catalogue.infos[index].name);
    }
  });
  return scratch;
}

}  // namespace skelkern
