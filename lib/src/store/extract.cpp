#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "recogniser/extractor.hpp"
#include "skelkern/files.hpp"
#include "store/column_map.hpp"
#include "store/digest.hpp"
#include "store/feature_header.hpp"
#include "store/partial_features.hpp"

namespace skelkern {
namespace {

/// The clips of one shard. It notes a digest of each clip that it hands out.
class ShardClips final : public ClipSource {
 public:
  ShardClips(const ClipSource& all, Shard shard)
      : all_(all),
        first_(all.size() * (shard.number - 1) / shard.count),
        digests_(all.size() * shard.number / shard.count - first_) {}

  LayoutPtr layout() const override { return all_.layout(); }
  std::span<const ClipInfo> infos() const override {
    return all_.infos().subspan(first_, digests_.size());
  }
  Clip clip(std::size_t index) const override {
    Clip clip = all_.clip(first_ + index);
    Digest digest;
    digest.add(std::span(clip.coordinates)).add(std::span(clip.times));
    digests_[index] = digest.add(std::span(clip.frame_numbers)).value();
    return clip;
  }
  std::uint64_t digest(std::size_t index) const { return digests_[index]; }

 private:
  const ClipSource& all_;
  std::size_t first_;
  mutable std::vector<std::uint64_t> digests_;
};

Catalogue catalogue_of(const ClipSource& clips, const ExtractOptions& options) {
  return {clips.layout(), {clips.infos().begin(), clips.infos().end()}, options.benchmark};
}

/// The rows that no earlier run has made from the very same coordinates.
std::vector<std::size_t> rows_to_do(const ShardClips& clips, const PartialFeatures& output,
                                    const RunOptions& run) {
  std::vector<char> done(clips.size());
  if (output.resumes()) {
    parallel_for(clips.size(), run, "checking earlier work", [&](std::size_t row) {
      const auto input = output.finished_from(row);
      if (!input) return;
      clips.clip(row);
      done[row] = static_cast<char>(*input == clips.digest(row));
    });
  }
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < done.size(); ++row) {
    if (done[row] == 0) rows.push_back(row);
  }
  return rows;
}

void write_rows(const Extractor& extractor, const ShardClips& clips,
                const std::vector<std::size_t>& rows, const PartialFeatures& output,
                const RunOptions& run) {
  const std::size_t columns = extractor.size();
  extractor.describe(clips, rows, run, [&](std::size_t first, std::span<const float> values) {
    for (std::size_t i = 0; i < values.size() / columns; ++i) {
      const std::size_t row = rows[first + i];
      output.write(row, values.subspan(i * columns, columns), clips.digest(row));
    }
  });
}

}  // namespace

Extraction extract(const ClipSource& clips, const Recipe& recipe, const std::filesystem::path& file,
                   const ExtractOptions& options, const RunOptions& run) {
  const Shard shard = options.shard;
  if (shard.number < 1 || shard.number > shard.count) {
    fail<UsageError>("there is no shard {}/{}: shards are counted from 1 to their number",
                     shard.number, shard.count);
  }
  if (clips.size() == 0) fail("there are no clips to describe");
  const Extractor extractor(recipe, clips.layout(), most_people(clips.infos()));
  for (const auto& note : extractor.notes()) run.warn(note);

  const ShardClips own(clips, shard);
  FeatureHeader header{.catalogue = catalogue_of(own, options),
                       .recipe = recipe.toml(),
                       .identity = extractor.identity(),
                       .most_people = extractor.people(),
                       .dimensions = extractor.size(),
                       .columns = column_map(extractor.descriptors()),
                       .shard = shard};
  if (shard.count > 1) {
    header.whole = Digest().add(catalogue_record(catalogue_of(clips, options))).hex();
  }

  const PartialFeatures output(file, header_record(header), own.size(), extractor.size());
  try {
    const auto rows = rows_to_do(own, output, run);
    write_rows(extractor, own, rows, output, run);
    output.commit();
    return {own.size(), extractor.size(), own.size() - rows.size()};
  } catch (const Error&) {
    // The same input would fail again, so only work inherited from a killed run is worth keeping.
    if (!output.resumes()) output.discard();
    throw;
  }
}

}  // namespace skelkern
