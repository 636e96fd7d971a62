#include "store/features/feature_header.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "store/clip_file.hpp"
#include "store/file_kind.hpp"

namespace skelkern {
namespace {

Array<int> padded_lists(const std::vector<Block>& blocks, std::vector<int> Block::*list) {
  std::size_t width = 1;
  for (const Block& block : blocks) width = std::max(width, (block.*list).size());
  Array<int> table{{blocks.size(), width}, std::vector<int>(blocks.size() * width, -1)};
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    std::copy((blocks[i].*list).begin(), (blocks[i].*list).end(), &table.values[i * width]);
  }
  return table;
}

}  // namespace

Record column_map(std::span<const DescriptorColumns> descriptors) {
  std::vector<Block> blocks;
  Record::Texts names;
  Record::Texts kinds;
  for (const auto& descriptor : descriptors) {
    for (const Block& block : descriptor.blocks) {
      blocks.push_back(block);
      names.push_back(descriptor.name);
      kinds.push_back(descriptor.kind);
    }
  }
  const auto numbers = [&](std::size_t Block::*field) {
    const auto values = each_of(blocks, field);
    return Array<int>{{values.size()}, {values.begin(), values.end()}};
  };
  const auto packing = [](const Block& block) { return std::string(name_of(block.packing)); };
  Record map;
  map.put("descriptor", names);
  map.put("kind", kinds);
  map.put("packing", each_of(blocks, packing));
  map.put("first", numbers(&Block::first));
  map.put("size", numbers(&Block::size));
  map.put("shape", padded_lists(blocks, &Block::shape));
  map.put("joints", padded_lists(blocks, &Block::joints));
  return map;
}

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
