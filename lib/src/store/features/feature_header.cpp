#include "store/features/feature_header.hpp"

#include "base/fail.hpp"
#include "store/clip_file.hpp"
#include "store/file_kind.hpp"

namespace skelkern {

Record header_record(const FeatureHeader& header) {
  Record record = catalogue_record(header.catalogue);
  record.put("recipe", header.recipe);
  record.put("extractor/identity", header.identity);
  record.put("extractor/people", Array<int>{{}, {header.most_people}});
  record.put("extractor/dimensions", Array<int>{{}, {static_cast<int>(header.dimensions)}});
  record.put_group("columns", header.columns);
  if (header.shard.count > 1) {
    record.put("shard/number", Array<int>{{}, {header.shard.number}});
    record.put("shard/count", Array<int>{{}, {header.shard.count}});
    record.put("shard/whole", header.whole);
  }
  return record;
}

FeatureHeader header_from(const Record& record) {
  const auto positive = [&](const std::string& name) {
    const int value = record.array<int>(name, {}).values[0];
    if (value < 1) fail("`{}` is {}; expected 1 or more", name, value);
    return value;
  };
  FeatureHeader header{.catalogue = catalogue_from(record),
                       .recipe = record.text("recipe"),
                       .identity = record.text("extractor/identity"),
                       .most_people = positive("extractor/people"),
                       .dimensions = static_cast<std::size_t>(positive("extractor/dimensions")),
                       .columns = record.group("columns")};
  if (!record.group("shard").entries().empty()) {
    header.shard = {positive("shard/number"), positive("shard/count")};
    header.whole = record.text("shard/whole");
    if (header.shard.number > header.shard.count) fail("`shard/number` is above `shard/count`");
  }
  return header;
}

bool is_feature_file(const std::filesystem::path& file) {
  return file_kind(file) == FileKind::features;
}

Shard shard_of_features(const std::filesystem::path& file) {
  return ClipFile(file).feature_header().shard;
}

}  // namespace skelkern
