#include "store/clip_file.hpp"

#include "base/parallel.hpp"
#include "store/clip_tables.hpp"
#include "store/features/feature_header.hpp"
#include "store/features/row_range.hpp"
#include "store/file_reader.hpp"

namespace skelkern {

void write_clip_file(const ClipSource& clips, const std::filesystem::path& file,
                     const std::string& benchmark, const RunOptions& run) {
  if (clips.size() == 0) fail("{}: there are no clips to write", file.string());
  const Catalogue catalogue = catalogue_of(clips, benchmark);
  const ClipTables tables(catalogue);
  const FileImage image =
      lay_out(FileKind::clips, catalogue_record(catalogue), tables.shapes(), clips.size());
  write_whole(image, file, [&](const RawFile& output) {
    parallel_for(clips.size(), run, "writing clips",
                 [&](std::size_t index) { tables.write(output, image, index, clips.clip(index)); });
  });
}

struct ClipFile::Contents {
  explicit Contents(const std::filesystem::path& file)
      : reader(file), has_features(reader.kind() == FileKind::features) {
    const Record record =
        reader.load(has_features ? FileKind::features : FileKind::clips,
                    {"coordinates", "times", "frame_numbers", "scores", "features"});
    reader.checked([&] {
      header = has_features ? header_from(record) : FeatureHeader{catalogue_from(record)};
      checksums = Checksums(reader, record, header.catalogue);
      tables = std::make_unique<ClipTables>(header.catalogue);
      for (const auto& table :
           has_features ? tables->shapes_with_features(header.dimensions) : tables->shapes()) {
        reader.expect(table);
      }
    });
  }

  FileReader reader;
  bool has_features;
  FeatureHeader header;  // of a clip file, only the catalogue
  Checksums checksums;
  std::unique_ptr<ClipTables> tables;
};

ClipFile::ClipFile(const std::filesystem::path& file)
    : contents_(std::make_shared<Contents>(file)) {}

LayoutPtr ClipFile::layout() const { return contents_->header.catalogue.layout; }

std::span<const ClipInfo> ClipFile::infos() const { return contents_->header.catalogue.infos; }

Clip ClipFile::clip(std::size_t index) const {
  return contents_->tables->read(contents_->reader, contents_->checksums, index);
}

const std::string& ClipFile::benchmark() const { return contents_->header.catalogue.benchmark; }

const FeatureHeader& ClipFile::feature_header() const {
  if (!contents_->has_features) contents_->reader.expect_kind(FileKind::features);
  return contents_->header;
}

void ClipFile::read_features(std::size_t index, std::span<float> row) const {
  const FileReader& reader = contents_->reader;
  reader.checked([&] {
    reader.table("features").read_rows(index, row);
    if (contents_->checksums.empty()) return check_row_range(*this, index, row);
    contents_->checksums.expect(index, infos()[index], ClipPart::features, features_checksum(row));
  });
}

}  // namespace skelkern
