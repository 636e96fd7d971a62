#include "store/features/column_map.hpp"

#include <algorithm>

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
  Record::Texts packings;
  std::vector<int> firsts;
  std::vector<int> sizes;
  for (const auto& descriptor : descriptors) {
    for (const Block& block : descriptor.blocks) {
      blocks.push_back(block);
      names.push_back(descriptor.name);
      kinds.push_back(descriptor.kind);
      packings.emplace_back(name_of(block.packing));
      firsts.push_back(static_cast<int>(block.first));
      sizes.push_back(static_cast<int>(block.size));
    }
  }
  Record map;
  map.put("descriptor", names);
  map.put("kind", kinds);
  map.put("packing", packings);
  map.put("first", Array<int>{{blocks.size()}, firsts});
  map.put("size", Array<int>{{blocks.size()}, sizes});
  map.put("shape", padded_lists(blocks, &Block::shape));
  map.put("joints", padded_lists(blocks, &Block::joints));
  return map;
}

}  // namespace skelkern
