#include "descriptor/kinds.hpp"

#include <array>

#include "descriptor/finished.hpp"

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
    DescriptorKind{"hok", read_hok},
    DescriptorKind{"kernel-maps", read_kernel_maps},
};

}  // namespace

DescriptorRecipe read_descriptor(const Settings& settings) {
  const auto& kind = settings.choose("kind", descriptor_kinds);
  const DescriptorMaker make = kind.read(settings);
  return {.kind = std::string(kind.name),
          .name = settings.word("name", kind.name, {}),
          .weight = settings.number("weight", 1, {0, 1000}),
          .make = finished(make, read_finish(settings))};
}

}  // namespace skelkern
