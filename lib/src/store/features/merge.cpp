#include <algorithm>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "skeleton/clip_arrays.hpp"
#include "skelkern/files.hpp"
#include "store/clip_file.hpp"
#include "store/clip_tables.hpp"
#include "store/features/feature_header.hpp"

namespace skelkern {
namespace {

/// A file to be merged. It is closed again once its header is read: there may be thousands.
struct MergeInput {
  std::filesystem::path file{};
  FeatureHeader header{};
  std::vector<std::size_t> places{};  ///< For each of its rows, the row in the merged file.
};

void check_alike(const MergeInput& first, const MergeInput& other) {
  const auto refuse = [&](const char* reason) {
    fail("{} and {} cannot be merged: {}", first.file.string(), other.file.string(), reason);
  };
  const FeatureHeader& a = first.header;
  const FeatureHeader& b = other.header;
  if (a.recipe != b.recipe && recipe_of_features(first.file) != recipe_of_features(other.file))
    refuse("they were made with different recipes");
  if (*a.catalogue.layout != *b.catalogue.layout) refuse("their layouts differ");
  if (a.identity != b.identity || a.dimensions != b.dimensions) refuse("their columns differ");
  if (a.shard.count != b.shard.count) refuse("they come from different numbers of shards");
  if (a.whole != b.whole) refuse("they are shards of different data");
}

/// `shards` are sorted by number.
void check_each_shard_once(const std::vector<MergeInput>& shards) {
  const int count = shards.front().header.shard.count;
  for (std::size_t i = 1; i < shards.size(); ++i) {
    if (shards[i].header.shard.number != shards[i - 1].header.shard.number) continue;
    fail("{} and {} are both shard {}/{}", shards[i - 1].file.string(), shards[i].file.string(),
         shards[i].header.shard.number, count);
  }
  int missing = 1;
  for (const MergeInput& shard : shards) missing += shard.header.shard.number == missing ? 1 : 0;
  if (missing <= count) {
    fail(
        "shard {0}/{1} is missing ({2} of the {1} were given); extracting with ‹shard={0}/{1}› "
        "makes it",
        missing, count, shards.size());
  }
}

/// Fills each part's `places`, and returns the clips in their merged order.
std::vector<ClipInfo> place_rows(std::vector<MergeInput>& parts, bool by_name) {
  struct Row {
    MergeInput* part;
    std::size_t index;
    const ClipInfo& info() const { return part->header.catalogue.infos[index]; }
  };
  std::vector<Row> rows;
  for (MergeInput& part : parts) {
    part.places.resize(part.header.catalogue.infos.size());
    for (std::size_t index = 0; index < part.places.size(); ++index) rows.push_back({&part, index});
  }
  if (by_name) {
    std::stable_sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) {
      return natural_less(a.info().name, b.info().name);
    });
  }
  std::vector<ClipInfo> infos;
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const Row& row = rows[place];
    if (by_name && place > 0 && row.info().name == infos.back().name) {
      fail("{} and {} both hold clip {}", rows[place - 1].part->file.string(),
           row.part->file.string(), row.info().name);
    }
    row.part->places[row.index] = place;
    infos.push_back(row.info());
  }
  return infos;
}

FeatureHeader merged_header(std::vector<MergeInput>& parts) {
  std::stable_sort(parts.begin(), parts.end(), [](const MergeInput& a, const MergeInput& b) {
    return a.header.shard.number < b.header.shard.number;
  });
  FeatureHeader header = parts.front().header;
  for (const MergeInput& part : parts) {
    check_alike(parts.front(), part);
    header.catalogue.has_confidences |= part.header.catalogue.has_confidences;
    if (part.header.catalogue.benchmark != header.catalogue.benchmark) {
      header.catalogue.benchmark.clear();
    }
  }
  const bool sharded = header.shard.count > 1;
  if (sharded) check_each_shard_once(parts);
  header.catalogue.infos = place_rows(parts, !sharded && parts.size() > 1);
  header.shard = {};
  return header;
}

void copy_part(const MergeInput& part, const ClipTables& tables, const FileImage& image,
               const RawFile& output) {
  const ClipFile input(part.file);
  if (header_record(input.feature_header()) != header_record(part.header)) {
    fail("{}: the file changed while it was being merged", part.file.string());
  }
  std::vector<float> row(part.header.dimensions);
  for (std::size_t index = 0; index < input.size(); ++index) {
    const std::size_t place = part.places[index];
    tables.write(output, image, place, input.clip(index));
    input.read_features(index, row);
    output.write(image.table_offsets.back() + place * row.size() * sizeof(float), std::span(row));
    write_checksum(output, image, place, ClipPart::features, features_checksum(row));
  }
}

// The list of clips is held as read, as merged, as a record and as the file's head.
constexpr std::size_t merging_bytes_a_clip = 1500;

// What a thread holds: one part's list of clips, a clip and a row.
std::size_t copying_bytes(const std::vector<MergeInput>& parts) {
  std::size_t most = 0;
  for (const MergeInput& part : parts) {
    const Catalogue& catalogue = part.header.catalogue;
    for (const ClipInfo& info : catalogue.infos) {
      most = std::max(most, catalogue.infos.size() * merging_bytes_a_clip / 2 +
                                2 * clip_bytes(info, *catalogue.layout));
    }
  }
  return most + parts.front().header.dimensions * sizeof(float);
}

}  // namespace

Extraction merge_features(std::span<const std::filesystem::path> parts,
                          const std::filesystem::path& file, const RunOptions& run) {
  if (parts.empty()) fail<UsageError>("there are no feature files to merge");
  std::vector<MergeInput> inputs;
  std::size_t clips = 0;
  for (const auto& part : parts) {
    std::error_code absent;
    if (std::filesystem::equivalent(file, part, absent)) {
      fail<UsageError>("{}: the output would replace the input; choose another name",
                       file.string());
    }
    inputs.push_back({part, ClipFile(part).feature_header()});
    clips += inputs.back().header.catalogue.infos.size();
  }
  const RunOptions fitting = threads_that_fit(clips * merging_bytes_a_clip, copying_bytes(inputs),
                                              fmt::format("merging {} clips", clips), run);
  const FeatureHeader header = merged_header(inputs);
  const ClipTables tables(header.catalogue);
  const FileImage image = lay_out(FileKind::features, header_record(header),
                                  tables.shapes_with_features(header.dimensions), clips);
  write_whole(image, file, [&](const RawFile& output) {
    parallel_for(inputs.size(), fitting, "merging",
                 [&](std::size_t index) { copy_part(inputs[index], tables, image, output); });
  });
  return {header.catalogue.infos.size(), header.dimensions};
}

}  // namespace skelkern
