#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "recogniser/extractor.hpp"
#include "skelkern/files.hpp"
#include "store/clip_tables.hpp"
#include "store/digest.hpp"
#include "store/features/feature_header.hpp"
#include "store/features/partial_features.hpp"

namespace skelkern {
namespace {

/// Where a shard starts among `clips`; `number` may be one past the last.
std::size_t shard_start(std::size_t clips, std::size_t number, std::size_t count) {
  return clips * (number - 1) / count;
}

// Of every clip, since shards that differ in any two would merge into data that never existed.
std::string digest_of_all(const ClipSource& clips, const Catalogue& catalogue,
                          const RunOptions& run) {
  std::vector<std::uint64_t> digests(clips.size());
  parallel_for(clips.size(), run, "checking the clips", [&](std::size_t index) {
    digests[index] = Digest().add(clips.clip(index)).value();
  });
  return Digest().add(catalogue_record(catalogue)).add(std::span(digests)).hex();
}

FeatureHeader shard_header(const ClipSource& clips, const Recipe& recipe,
                           const Extractor& extractor, const ExtractOptions& options,
                           const RunOptions& run) {
  const Shard shard = options.shard;
  FeatureHeader header{.catalogue = catalogue_of(clips, options.benchmark),
                       .recipe = recipe.toml(),
                       .identity = extractor.identity(),
                       .most_people = extractor.people(),
                       .dimensions = extractor.size(),
                       .columns = column_map(extractor.descriptors()),
                       .shard = shard};
  if (shard.count == 1) return header;
  header.whole = digest_of_all(clips, header.catalogue, run);
  const auto own = clips.infos()
                       .first(shard_start(clips.size(), shard.number + 1UL, shard.count))
                       .subspan(shard_start(clips.size(), shard.number, shard.count));
  header.catalogue.infos.assign(own.begin(), own.end());
  return header;
}

/// The clips of one shard. Each is copied to the output, and hashed, as it is handed out.
class ExtractionJob final : public ClipSource {
 public:
  ExtractionJob(const ClipSource& all, const FeatureHeader& header,
                const std::filesystem::path& file)
      : all_(all),
        header_(header),
        first_(shard_start(all.size(), header.shard.number, header.shard.count)),
        tables_(header.catalogue),
        output_(file, header_record(header), tables_.shapes_with_features(header.dimensions)),
        digests_(header.catalogue.infos.size()) {}

  LayoutPtr layout() const override { return all_.layout(); }
  std::span<const ClipInfo> infos() const override { return header_.catalogue.infos; }
  Clip clip(std::size_t index) const override {
    Clip clip = all_.clip(first_ + index);
    tables_.write(output_.file(), output_.image(), index, clip);
    digests_[index] = Digest().add(clip).value();
    return clip;
  }

  Extraction finish(const Extractor& extractor, const RunOptions& run) const {
    try {
      const auto rows = rows_to_do(run);
      extractor.describe(*this, rows, run, [&](std::size_t place, std::span<const float> values) {
        output_.write(rows[place], values, digests_[rows[place]]);
      });
      output_.commit();
      return {size(), header_.dimensions, size() - rows.size()};
    } catch (const Error&) {
      // The same input would fail again, so only work inherited from a killed run is worth keeping.
      if (!output_.resumes()) output_.discard();
      throw;
    }
  }

 private:
  /// Those that no earlier run has made from the very same coordinates.
  std::vector<std::size_t> rows_to_do(const RunOptions& run) const {
    std::vector<char> done(size());
    if (output_.resumes()) {
      parallel_for(size(), run, "checking earlier work", [&](std::size_t row) {
        const auto input = output_.finished_from(row);
        if (!input) return;
        clip(row);
        done[row] = static_cast<char>(*input == digests_[row]);
      });
    }
    auto rows = first_places(size());
    std::erase_if(rows, [&](std::size_t row) { return done[row] != 0; });
    return rows;
  }

  const ClipSource& all_;
  const FeatureHeader& header_;
  std::size_t first_;
  ClipTables tables_;
  PartialFeatures output_;
  mutable std::vector<std::uint64_t> digests_;
};

}  // namespace

Extraction extract(const ClipSource& clips, const Recipe& recipe, const std::filesystem::path& file,
                   const ExtractOptions& options, const RunOptions& run) {
  if (options.shard.number < 1 || options.shard.number > options.shard.count) {
    fail<UsageError>("there is no shard {}/{}: shards are counted from 1 to their number",
                     options.shard.number, options.shard.count);
  }
  if (clips.size() == 0) fail("there are no clips to describe");
  const Extractor extractor(recipe, clips.layout(), most_people(clips.infos()));
  for (const auto& note : extractor.notes()) run.warn(note);
  constexpr std::size_t listing_bytes_a_clip = 750;
  const RunOptions fitting =
      extractor.fitted_to_memory(clips, clips.size() * listing_bytes_a_clip, run);
  const FeatureHeader header = shard_header(clips, recipe, extractor, options, fitting);
  return ExtractionJob(clips, header, file).finish(extractor, fitting);
}

}  // namespace skelkern
