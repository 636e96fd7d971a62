#include "toolbox/adaptation/domains.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/places.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "skeleton/clip_arrays.hpp"
#include "skeleton/clip_span.hpp"
#include "skeleton/copies/copies.hpp"
#include "skelkern/conform.hpp"

namespace skelkern {
namespace {

// Adapting diagonalises the kernel of all the training clips.
constexpr std::size_t most_source_clips = 1500;

std::vector<std::string> labels_in(const ClipSource& clips) {
  std::vector<std::string> labels;
  for (const auto& info : clips.infos()) {
    if (!info.label.empty()) labels.push_back(info.label);
  }
  return distinct(std::move(labels));
}

bool lists(const std::vector<std::string>& labels, const std::string& label) {
  return std::ranges::find(labels, label) != labels.end();
}

// From each of the source's classes that the target has too, to the target's name for it.
std::map<std::string, std::string> shared_classes(const ClipSource& source,
                                                  const ClipSource& target,
                                                  std::map<std::string, std::string> same) {
  const auto from = labels_in(source);
  const auto to = labels_in(target);
  const auto listing =
      fmt::format("The source has: {}. The target has: {}", joined(from), joined(to));
  for (const auto& [old_name, new_name] : same) {
    if (!lists(from, old_name) || !lists(to, new_name))
      fail("‹same='{}={}'›: there is no such class. {}", old_name, new_name, listing);
  }
  for (const auto& label : from) {
    if (lists(to, label)) same.emplace(label, label);
  }
  const auto differs = [&](const auto& pair) { return pair.second != same.begin()->second; };
  if (std::ranges::none_of(same, differs))
    fail("the two sets share fewer than two classes; pair them with ‹same='SOURCE=TARGET'›. {}",
         listing);
  return same;
}

LayoutPtr shared_layout(const Layout& source, const Layout& target) {
  if (source.axes != target.axes)
    fail("the source's joints have {} axes, and the target's {}", source.axes, target.axes);
  std::vector<int> joints;
  for (int joint = 0; joint < target.size(); ++joint) {
    if (lists(source.joints, target.joints[joint])) joints.push_back(joint);
  }
  if (joints.size() < 2) {
    fail("layouts {} and {} share fewer than two joint names; name the joints with ‹layout›",
         source.name, target.name);
  }
  Layout shared = *select_joints(target, joints);
  std::erase_if(shared.scores, [&](const auto& name) { return !lists(source.scores, name); });
  return make_layout(std::move(shared));
}

// Two sets may both have a subject 1.
Clip in_domain(const Clip& clip, const LayoutPtr& layout, const std::string& domain) {
  Clip own = conformed(clip, layout);
  for (std::string* name : {&own.subject, &own.recording}) {
    if (!name->empty()) *name = domain + *name;
  }
  return own;
}

// The source trains in every episode, so it must hold nothing that the target may test.
void settle_copies(Domains& domains, const RunOptions& run) {
  domains.copies = find_copies(ClipSpan(domains.clips), first_places(domains.clips.size()), run);
  std::vector<std::size_t> repeated;
  for (const auto& set : domains.copies.sets) {
    const auto in_source = [&](std::size_t clip) { return clip < domains.first_target; };
    if (!std::ranges::all_of(set, in_source))
      std::ranges::copy_if(set, std::back_inserter(repeated), in_source);
  }
  if (repeated.empty()) return;
  if (repeated.size() == domains.first_target)
    fail("every clip of the source is in the target too, so there is nothing to adapt from");
  std::ranges::sort(repeated, std::greater());
  run.warn(fmt::format("left out {} of the source's clips, such as {}, which are in the target too",
                       repeated.size(), domains.clips[repeated.back()].name));
  for (const std::size_t clip : repeated)
    domains.clips.erase(domains.clips.begin() + static_cast<std::ptrdiff_t>(clip));
  domains.first_target -= repeated.size();
  domains.copies = find_copies(ClipSpan(domains.clips), first_places(domains.clips.size()), run);
}

}  // namespace

Domains join_domains(const ClipSource& source, const ClipSource& target,
                     const std::map<std::string, std::string>& same, const RunOptions& run) {
  const auto names = shared_classes(source, target, same);
  const LayoutPtr layout = shared_layout(*source.layout(), *target.layout());
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (names.contains(source.infos()[i].label)) chosen.push_back(i);
  }
  if (chosen.size() > most_source_clips) {
    run.warn(fmt::format("using {} of the source's {} clips, drawn at random", most_source_clips,
                         chosen.size()));
    Random(1).shuffle(chosen);
    chosen.resize(most_source_clips);
  }
  Domains domains{.first_target = chosen.size()};
  for (const auto i : chosen) {
    domains.classes.push_back(names.at(source.infos()[i].label));
    domains.bytes += clip_bytes(source.infos()[i], *layout);
  }
  domains.classes = distinct(std::move(domains.classes));
  for (const ClipInfo& info : target.infos()) {
    if (lists(domains.classes, info.label)) domains.bytes += clip_bytes(info, *layout);
  }
  require_memory(domains.bytes, "holding the clips of both sets", run);
  for (const auto i : chosen) {
    Clip& clip = domains.clips.emplace_back(in_domain(source.clip(i), layout, "source "));
    clip.label = names.at(clip.label);
  }
  for (std::size_t i = 0; i < target.size(); ++i) {
    if (lists(domains.classes, target.infos()[i].label))
      domains.clips.push_back(in_domain(target.clip(i), layout, ""));
  }
  settle_copies(domains, run);
  return domains;
}

}  // namespace skelkern
