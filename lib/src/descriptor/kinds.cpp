#include "descriptor/kinds.hpp"

#include <array>

namespace skelkern {
namespace {

struct DescriptorKind {
  std::string_view name;
  DescriptorMaker (*read)(const Settings&);
};

constexpr std::array descriptor_kinds{
    DescriptorKind{"sck", read_sck},
    DescriptorKind{"dck", read_dck},
    DescriptorKind{"body", read_body},
};

}  // namespace

DescriptorRecipe read_descriptor(const Settings& settings) {
  const auto& kind = settings.choose("kind", descriptor_kinds);
  return {.kind = std::string(kind.name),
          .name = settings.word("name", kind.name, {}),
          .weight = settings.number("weight", 1, {0, 1000}),
          .make = kind.read(settings)};
}

}  // namespace skelkern
