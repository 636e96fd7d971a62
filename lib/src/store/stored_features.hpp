#pragma once

#include <filesystem>
#include <memory>

#include "learn/features.hpp"
#include "store/feature_header.hpp"

namespace skelkern {

class FileReader;

/// The rows of a feature file, each read when it is asked for.
class StoredFeatures final : public Features {
 public:
  explicit StoredFeatures(const std::filesystem::path& file);

  const std::string& name() const;
  const FeatureHeader& header() const { return header_; }

  std::size_t rows() const override { return header_.catalogue.infos.size(); }
  std::size_t columns() const override { return header_.dimensions; }
  std::span<const float> row(std::size_t index, std::vector<float>& scratch) const override;

 private:
  std::shared_ptr<FileReader> reader_;
  FeatureHeader header_;
};

}  // namespace skelkern
