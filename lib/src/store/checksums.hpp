#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/files/raw_file.hpp"
#include "store/catalogue.hpp"
#include "store/file_image.hpp"

// The checksums of a clip or feature file lie past the end that HDF5 knows of. HDF5 cuts them off
// when it edits a file, and h5repack leaves them behind, so they tell damage from an edit. They are
// 64-bit words: one for the record, and then one for each ClipPart of each clip.

namespace skelkern {

class FileReader;

enum class ClipPart { entry, frames, features };

std::size_t checksum_bytes(std::size_t clips);
std::size_t checksum_offset(const FileImage& image, std::size_t clip, ClipPart part);

std::uint64_t entry_checksum(const ClipInfo& info);
std::uint64_t features_checksum(std::span<const float> row);

void write_checksum(const RawFile& file, const FileImage& image, std::size_t clip, ClipPart part,
                    std::uint64_t checksum);

/// Those of a file that is being read. If it has none, everything passes.
class Checksums {
 public:
  Checksums() = default;
  /// Checks the record, and the entries that were read from it.
  Checksums(const FileReader& reader, const Record& record, std::span<const ClipInfo> clips,
            std::span<const ClipInfo> background);

  bool empty() const { return words_.empty(); }
  /// Throws Error, naming the clip, unless the file gives this checksum.
  void expect(std::size_t clip, const ClipInfo& info, ClipPart part, std::uint64_t checksum) const;

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace skelkern
