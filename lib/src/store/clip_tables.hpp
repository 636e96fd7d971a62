#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/files/raw_file.hpp"
#include "store/catalogue.hpp"
#include "store/checksums.hpp"
#include "store/file_image.hpp"

namespace skelkern {

class FileReader;

/// Clips end to end in `coordinates`, `times`, `frame_numbers`, `scores` and perhaps
/// `confidences`, the first tables of clip and feature files alike. Reads and writes may come from
/// several threads.
class ClipTables {
 public:
  /// The catalogue must outlive this. Tables in a `group` of their own come after `others`.
  explicit ClipTables(const Catalogue& catalogue, std::string group = {},
                      const ClipTables* others = nullptr);

  std::vector<TableShape> shapes() const;
  /// With one more table, `features`, that has a row for each clip.
  std::vector<TableShape> shapes_with_features(std::size_t columns) const;

  void write(const RawFile& file, const FileImage& image, std::size_t index,
             const Clip& clip) const;
  Clip read(const FileReader& reader, const Checksums& checksums, std::size_t index) const;

 private:
  /// The row at which a clip starts in `coordinates`, and in the others.
  struct Start {
    std::size_t pose = 0;
    std::size_t frame = 0;
  };

  const Catalogue& catalogue_;
  std::string group_;
  std::size_t tables_before_;
  std::size_t clips_before_;
  std::vector<Start> starts_;  // one for each clip, and then the totals
};

}  // namespace skelkern
