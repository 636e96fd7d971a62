#include "descriptor/descriptor.hpp"

#include <numeric>

#include "base/fail.hpp"
#include "tensor/packing.hpp"

namespace skelkern {

void Descriptor::add_block(Packing packing, std::vector<int> shape, std::vector<int> joints,
                           int joint_side) {
  std::size_t entries =
      std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies<>());
  if (packing == Packing::symmetric)
    entries = packed_size(static_cast<int>(shape.size()), shape[0]);
  if (packing == Packing::strict_upper) entries = shape[0] * packed_size(2, shape[1] - 1);
  constexpr std::size_t most_columns = 20'000'000;
  if (size() + entries > most_columns) {
    fail("a descriptor would have over {} dimensions; choose fewer joints or pivots", most_columns);
  }
  blocks_.push_back({size(), entries, packing, std::move(shape), std::move(joints), joint_side});
}

MirrorMap Descriptor::mirrored_blocks(const std::vector<int>& twins, const MirrorMap& rows) const {
  MirrorMap all;
  for (const int twin : twins) {
    const std::size_t width = blocks_[twin].size / rows.twin.size();
    for (std::size_t i = 0; i < blocks_[twin].size; ++i)
      all.add(blocks_[twin].first + rows.twin[i / width] * width + i % width, rows.sign[i / width]);
  }
  return all;
}

std::vector<Kind<DescriptorMaker>>& descriptor_kinds() {
  static std::vector<Kind<DescriptorMaker>> kinds{
      {"sck", read_sck},         {"dck", read_dck},     {"body", read_body}, {"hok", read_hok},
      {"profile", read_profile}, {"links", read_links}, {"hand", read_hand}};
  return kinds;
}

std::vector<DescriptorOption>& descriptor_options() {
  static std::vector<DescriptorOption> options;
  return options;
}

DescriptorRecipe read_descriptor(const Settings& recipe, const Settings& settings) {
  const auto& kind = settings.choose("kind", descriptor_kinds());
  DescriptorMaker make = kind.read(settings);
  for (const auto& option : descriptor_options()) make = option.wrap(settings, make);
  return {.kind = std::string(kind.name),
          .name = settings.word("name", kind.name, {}),
          .weight = settings.number("weight", 1, {0, 1000}),
          .optional = settings.opted("optional"),
          .about = settings.has("about") ? settings.word("about", "", {}) : "",
          .preparation = read_own_preparation(recipe, settings),
          .make = make};
}

Normalisation read_normalisation(const Settings& settings, double gamma) {
  Normalisation read{.gamma = settings.number("gamma", gamma, {0.01, 1}),
                     .floor = settings.number("floor", 0, {0, 1}),
                     .entry_gamma = settings.number("entry-gamma", 1, {0.01, 1})};
  for (const auto& option : descriptor_options()) read = option.normalise(settings, read);
  return read;
}

}  // namespace skelkern
