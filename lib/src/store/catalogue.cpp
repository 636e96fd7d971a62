#include "store/catalogue.hpp"

#include <array>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "skeleton/layout_record.hpp"

namespace skelkern {
namespace {

constexpr std::array<std::pair<const char*, std::string ClipInfo::*>, 4> text_fields{{
    {"clip", &ClipInfo::name},
    {"label", &ClipInfo::label},
    {"subject", &ClipInfo::subject},
    {"recording", &ClipInfo::recording},
}};
constexpr std::array<std::pair<const char*, int ClipInfo::*>, 2> count_fields{{
    {"people", &ClipInfo::people},
    {"frames", &ClipInfo::frames},
}};

}  // namespace

Catalogue catalogue_of(const ClipSource& clips, const std::string& benchmark) {
  return {clips.layout(),
          {clips.infos().begin(), clips.infos().end()},
          benchmark,
          clips.has_confidences()};
}

Record entries_record(const std::vector<ClipInfo>& infos) {
  Record record;
  for (const auto& [name, field] : text_fields) record.put(name, each_of(infos, field));
  for (const auto& [name, field] : count_fields) {
    record.put(name, Array<int>{{infos.size()}, each_of(infos, field)});
  }
  return record;
}

std::vector<ClipInfo> entries_from(const Record& record) {
  std::vector<ClipInfo> infos(record.texts("clip").size());
  for (const auto& [name, field] : text_fields) {
    const auto& texts = record.texts(name);
    if (texts.size() != infos.size()) {
      fail("`{}` has {} entries for {} clips", name, texts.size(), infos.size());
    }
    for (std::size_t i = 0; i < infos.size(); ++i) infos[i].*field = texts[i];
  }
  for (const auto& [name, field] : count_fields) {
    const auto& counts = record.array<int>(name, {infos.size()}).values;
    for (std::size_t i = 0; i < infos.size(); ++i) {
      if (counts[i] < 1) fail("clip {} has {} {}", infos[i].name, counts[i], name);
      infos[i].*field = counts[i];
    }
  }
  return infos;
}

Record catalogue_record(const Catalogue& catalogue) {
  Record record = entries_record(catalogue.infos);
  record.put("benchmark", catalogue.benchmark);
  record.put_group("layout", layout_record(*catalogue.layout));
  return record;
}

Catalogue catalogue_from(const Record& record) {
  return {layout_from(record.group("layout")), entries_from(record), record.text("benchmark")};
}

}  // namespace skelkern
