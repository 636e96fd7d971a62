#include <algorithm>
#include <map>

#include "codecs/files/archive_file.hpp"
#include "codecs/limits.hpp"

namespace skelkern {
namespace {

using MembersByName = std::map<std::string, ArchiveMember>;

// What the link stands for, under its own name. These may be links in turn.
std::vector<ArchiveMember> behind_link(const ArchiveMember& link, const MembersByName& members) {
  std::vector<ArchiveMember> found;
  const auto add = [&](ArchiveMember member) {
    member.name.replace(0, link.target.size(), link.name);
    found.push_back(std::move(member));
  };
  const std::string folder = link.target + '/';
  if (link.name == link.target || link.name.starts_with(folder)) return found;  // a loop
  if (const auto file = members.find(link.target); file != members.end()) add(file->second);
  for (auto inner = members.lower_bound(folder);
       inner != members.end() && inner->first.starts_with(folder); ++inner) {
    add(inner->second);
  }
  return found;
}

}  // namespace

std::vector<ArchiveMember> as_unpacked(const std::vector<ArchiveMember>& listed,
                                       const std::string& shown) {
  constexpr int longest_chain = 8;
  constexpr std::size_t most_linked_for_each = 16;  // links to folders of links multiply
  MembersByName members;
  for (const auto& member : listed) members[member.name] = member;
  for (int step = 0; step < longest_chain; ++step) {
    std::vector<ArchiveMember> links;
    for (const auto& [name, member] : members) {
      if (!member.target.empty()) links.push_back(member);
    }
    for (const auto& link : links) {
      const auto found = behind_link(link, members);
      if (!found.empty()) members.erase(link.name);
      for (const auto& member : found) members[member.name] = member;
      check_limit(shown, members.size(), most_linked_for_each * listed.size(),
                  "files once its links are followed");
    }
  }
  std::vector<ArchiveMember> unpacked;
  for (auto& [name, member] : members) unpacked.push_back(std::move(member));
  std::ranges::stable_sort(unpacked, {}, &ArchiveMember::position);
  return unpacked;
}

}  // namespace skelkern
