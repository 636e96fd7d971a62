#include "formats/assembly.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {

void check_recording(std::string_view where, const Layout& layout, std::size_t people,
                     std::size_t frames, std::size_t source_bytes) {
  constexpr std::size_t always_allowed = 1U << 22;
  constexpr std::size_t values_per_byte = 16;
  check_limit(where, frames, limits::frames, "frames in one recording");
  const std::size_t values = people * frames * layout.joints.size() * layout.axes;
  check_limit(where, values, limits::values, "coordinates in one recording");
  check_limit(where, values, always_allowed + values_per_byte * source_bytes,
              "coordinates from a file of this size");
}

void check_claimed_frames(const InputFile& file, double claimed, int found, Sink& sink) {
  if (claimed == found) return;
  const auto difference =
      fmt::format("{}: the header gives {} frames, but there are {}", file.shown(), claimed, found);
  if (claimed > found + 1) fail("{}. The file may be cut off", difference);
  sink.warn(difference + "; all are read");
}

std::vector<std::string> without_namespace(std::vector<std::string> names) {
  if (names.empty()) return names;
  const std::string prefix = names.front().substr(0, names.front().rfind(':') + 1);
  const auto has_prefix = [&](const std::string& name) { return name.starts_with(prefix); };
  if (std::all_of(names.begin(), names.end(), has_prefix)) {
    for (auto& name : names) name.erase(0, prefix.size());
  }
  return names;
}

std::vector<std::string> told_apart(std::vector<std::string> names, const InputFile& file,
                                    Sink& sink) {
  check_limit(file.shown(), names.size(), limits::joints, "joints");
  std::set<std::string> taken;
  for (const auto& name : names) taken.insert(canonical_joint_name(name));
  std::map<std::string, int> uses;
  for (auto& name : names) {
    int& use = uses[canonical_joint_name(name)];
    if (++use == 1) continue;
    while (!taken.insert(canonical_joint_name(fmt::format("{}_{}", name, use))).second) ++use;
    sink.warn(fmt::format("{}: another joint is named {}, and is read as number {} of that name",
                          file.shown(), excerpt(name), use));
    name += fmt::format("_{}", use);
  }
  return names;
}

void deliver_footage(Footage footage, const JointMap& map, const Reading& reading, Sink& sink) {
  footage.space = reading.layouts().completed(std::move(footage.space));
  if (!map.grounds.empty()) sink.note("joints", map.grounds);
  sink.add(std::move(footage));
}

}  // namespace skelkern
