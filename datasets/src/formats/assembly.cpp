#include "formats/assembly.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"
#include "layouts/upright.hpp"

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

std::vector<int> parents_along_links(std::span<const float> links, std::size_t joints) {
  if (links.empty()) return {};
  std::vector<std::vector<int>> neighbours(joints);
  const auto is_joint = [&](float end) { return end >= 0 && end < static_cast<float>(joints); };
  for (; links.size() >= 2; links = links.subspan(2)) {
    if (!is_joint(links[0]) || !is_joint(links[1])) continue;
    neighbours[static_cast<int>(links[0])].push_back(static_cast<int>(links[1]));
    neighbours[static_cast<int>(links[1])].push_back(static_cast<int>(links[0]));
  }
  constexpr int unreached = -2;
  std::vector<int> parents(joints, unreached);
  for (int root = 0; root < static_cast<int>(joints); ++root) {
    if (parents[root] != unreached) continue;
    parents[root] = -1;
    std::vector<int> queue{root};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const int joint : neighbours[queue[next]]) {
        if (parents[joint] != unreached) continue;
        parents[joint] = queue[next];
        queue.push_back(joint);
      }
    }
  }
  return parents;
}

double metres_in_stated(std::string_view unit) {
  const auto word = letters_of(unit);
  if (is_one_of(word, "m cm mm in")) return metres_in(word);
  for (const auto& [start, symbol] :
       {std::pair{"met", "m"}, {"centimet", "cm"}, {"millimet", "mm"}, {"inch", "in"}}) {
    if (word.starts_with(start)) return metres_in(symbol);
  }
  return 0;
}

void set_steady_times(Clip& clip, double rate, std::int64_t zero) {
  if (!(rate > 1e-6 && rate < 1e6)) return;
  clip.times.resize(clip.frames);
  for (int frame = 0; frame < clip.frames; ++frame)
    clip.times[frame] = static_cast<double>(clip.frame_number(frame) - zero) / rate;
}

void deliver_footage(Footage footage, const JointMap& map, const Reading& reading, Sink& sink) {
  footage.space = reading.layouts().completed(std::move(footage.space));
  if (!map.grounds.empty()) sink.note("joints", map.grounds);
  sink.add(std::move(footage));
}

}  // namespace skelkern
