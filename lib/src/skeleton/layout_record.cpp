#include "skeleton/layout_record.hpp"

#include <array>

namespace skelkern {
namespace {

constexpr std::array<std::pair<const char*, std::vector<int> Layout::*>, 7> index_lists{{
    {"parents", &Layout::parents},
    {"mirror", &Layout::mirror},
    {"centre", &Layout::centre},
    {"left", &Layout::left},
    {"right", &Layout::right},
    {"limbs", &Layout::limbs},
    {"detail", &Layout::detail},
}};

}  // namespace

Record layout_record(const Layout& layout) {
  Record record;
  record.put("name", layout.name);
  record.put("axes", Array<int>{{}, {layout.axes}});
  record.put("joints", layout.joints);
  record.put("scores", layout.scores);
  for (const auto& [name, list] : index_lists) {
    record.put(name, Array<int>{{(layout.*list).size()}, layout.*list});
  }
  return record;
}

LayoutPtr layout_from(const Record& record) {
  Layout layout{.name = record.text("name"),
                .axes = record.array<int>("axes", {}).values[0],
                .joints = record.texts("joints"),
                .scores = record.texts("scores")};
  for (const auto& [name, list] : index_lists) {
    layout.*list = record.array<int>(name, {Record::any}).values;
  }
  return make_layout(std::move(layout));
}

}  // namespace skelkern
