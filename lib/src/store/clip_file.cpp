#include "store/clip_file.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "store/clip_tables.hpp"
#include "store/features/feature_header.hpp"
#include "store/file_reader.hpp"

namespace skelkern {
namespace {

// Counted without a branch, so that the loop is vectorised. NaN counts.
bool exceeds(std::span<const float> row, float bound) {
  int count = 0;
  for (const float value : row) count += static_cast<int>(!(std::abs(value) <= bound));
  return count > 0;
}

// Descriptors with no pivot map grow with the coordinates, so only the clip can set their bound.
float largest_descriptor(const ClipFile& file, std::size_t index) {
  const FeatureHeader& header = file.feature_header();
  const Extractor extractor(Recipe::from_toml(header.recipe), file.layout(), header.most_people);
  const auto [low, high] = std::ranges::minmax(extractor.row_of(file.clip(index)));
  return std::max(-low, high);
}

// All that can be asked of a row with no checksum, which may have been edited.
void check_row_range(const ClipFile& file, std::size_t index, std::span<const float> row) {
  constexpr float usual_bound = 100;
  if (exceeds(row, usual_bound) && exceeds(row, 10 * largest_descriptor(file, index))) {
    fail("the features of clip {} are out of range", file.infos()[index].name);
  }
}

}  // namespace

void write_clip_file(const ClipSource& clips, const std::filesystem::path& file,
                     const std::string& benchmark, const RunOptions& run,
                     const Background& background) {
  if (clips.size() == 0) fail("{}: there are no clips to write", file.string());
  const Catalogue catalogue = catalogue_of(clips, benchmark);
  const Catalogue rest =
      background.stretches ? catalogue_of(*background.stretches, {}) : Catalogue{};
  const ClipTables tables(catalogue);
  const ClipTables rest_tables(rest, "background/", &tables);
  Record record = catalogue_record(catalogue);
  auto shapes = tables.shapes();
  if (background.stretches) {
    record.put_group("background", entries_record(rest.infos));
    record.put("background/cut_from", background.cut_from);
    std::ranges::copy(rest_tables.shapes(), std::back_inserter(shapes));
  }
  const std::size_t count = clips.size() + rest.infos.size();
  const FileImage image = lay_out(FileKind::clips, record, shapes, count);
  write_whole(image, file, [&](const RawFile& output) {
    parallel_for(count, run, "writing clips", [&](std::size_t index) {
      if (index < clips.size()) return tables.write(output, image, index, clips.clip(index));
      index -= clips.size();
      rest_tables.write(output, image, index, background.stretches->clip(index));
    });
  });
}

struct ClipFile::Contents {
  explicit Contents(const std::filesystem::path& file)
      : reader(file), has_features(reader.kind() == FileKind::features) {
    const Record record =
        reader.load(has_features ? FileKind::features : FileKind::clips,
                    {"coordinates", "times", "frame_numbers", "scores", "confidences", "features",
                     "background/coordinates", "background/times", "background/frame_numbers",
                     "background/scores", "background/confidences"});
    reader.checked([&] {
      header = has_features ? header_from(record) : FeatureHeader{catalogue_from(record)};
      header.catalogue.has_confidences = reader.has("confidences");
      tables = std::make_unique<ClipTables>(header.catalogue);
      for (const auto& table :
           has_features ? tables->shapes_with_features(header.dimensions) : tables->shapes()) {
        reader.expect(table);
      }
      if (reader.has("background/cut_from")) open_background(record.group("background"));
      checksums = Checksums(reader, record, header.catalogue.infos, rest.infos);
    });
  }

  void open_background(const Record& group) {
    rest = {header.catalogue.layout, entries_from(group), {}, reader.has("background/confidences")};
    cut_from = group.texts("cut_from");
    if (const auto count = header.catalogue.infos.size() + rest.infos.size();
        cut_from.size() != count)
      fail("`background/cut_from` has {} entries for {} clips and stretches", cut_from.size(),
           count);
    rest_tables = std::make_unique<ClipTables>(rest, "background/", tables.get());
    for (const auto& table : rest_tables->shapes()) reader.expect(table);
  }

  FileReader reader;
  bool has_features;
  FeatureHeader header;  // of a clip file, only the catalogue
  Catalogue rest;
  std::vector<std::string> cut_from;
  Checksums checksums;
  std::unique_ptr<ClipTables> tables;
  std::unique_ptr<ClipTables> rest_tables;
};

ClipFile::ClipFile(const std::filesystem::path& file)
    : contents_(std::make_shared<Contents>(file)) {}

LayoutPtr ClipFile::layout() const { return contents_->header.catalogue.layout; }

std::span<const ClipInfo> ClipFile::infos() const { return contents_->header.catalogue.infos; }

Clip ClipFile::clip(std::size_t index) const {
  const Contents& file = *contents_;
  if (index < size() || !file.rest_tables)
    return file.tables->read(file.reader, file.checksums, index);
  return file.rest_tables->read(file.reader, file.checksums, index - size());
}

bool ClipFile::has_confidences() const { return contents_->header.catalogue.has_confidences; }

const std::vector<std::string>& ClipFile::cut_from() const { return contents_->cut_from; }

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
