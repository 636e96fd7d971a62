#include <algorithm>
#include <map>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/text/words.hpp"
#include "open/clips/clip_list.hpp"
#include "reading/names.hpp"

namespace skelkern {
namespace {

std::vector<std::size_t> places_of_subjects(const Collection& all,
                                            const std::vector<std::string>& subjects,
                                            const std::string& shown) {
  std::map<std::string, bool, std::less<>> found;
  for (const auto& subject : subjects) found[plain_subject(subject)] = false;
  for (std::size_t take = 0; take < all.spans.size(); ++take) {
    const auto wanted = found.find(plain_subject(all.takes->infos()[take].subject));
    if (wanted != found.end() && !all.spans[take].empty()) wanted->second = true;
  }
  const auto& infos = all.clips.infos;
  std::vector<std::size_t> places;
  std::vector<std::string> present;
  for (std::size_t place = 0; place < infos.size(); ++place) {
    if (!infos[place].subject.empty()) present.push_back(infos[place].subject);
    const auto wanted = found.find(plain_subject(infos[place].subject));
    if (wanted == found.end()) continue;
    wanted->second = true;
    places.push_back(place);
  }
  if (present.empty() && !infos.empty()) {
    fail(
        "{}: ‹subjects› was given, but the clips have no subjects; ‹pattern› or ‹labels› can "
        "supply them",
        shown);
  }
  for (const auto& [subject, seen] : found) {
    if (seen) continue;
    fail("{}: ‹subjects› names {}, who has no clip; the subjects are {}", shown, excerpt(subject),
         joined(distinct(present)));
  }
  return places;
}

// The parts of the reviewed spans that lie between the first and last of `kept`. One that lies
// outside shrinks to a frame, which still says that the rest is unknown.
void add_reviewed(std::span<const LabelledSpan> all, std::vector<LabelledSpan>& kept) {
  const auto low = std::ranges::min(kept, {}, &LabelledSpan::start).start;
  const auto high = std::ranges::max(kept, {}, &LabelledSpan::end).end;
  for (const LabelledSpan& span : all) {
    if (span.label != reviewed_label) continue;
    const LabelledSpan part{span.label, std::max(span.start, low), std::min(span.end, high)};
    kept.push_back(part.start <= part.end ? part : LabelledSpan{span.label, low, low});
  }
  std::ranges::stable_sort(kept, {}, &LabelledSpan::start);
}

}  // namespace

Collection of_subjects(const Collection& all, const std::vector<std::string>& subjects,
                       const std::string& shown) {
  const ClipList& clips = all.clips;
  const auto places = places_of_subjects(all, subjects, shown);
  const auto is_chosen = [&](std::size_t clip) { return std::ranges::binary_search(places, clip); };
  std::vector<std::vector<std::size_t>> clips_of(all.takes->size());
  for (std::size_t clip = 0; clip < clips.infos.size(); ++clip)
    clips_of[clips.starts[clip].source].push_back(clip);

  Collection chosen;
  ClipList takes;
  auto starts = clips.starts;
  for (std::size_t source = 0; source < clips_of.size(); ++source) {
    auto& own = clips_of[source];
    std::ranges::stable_sort(own, {}, [&](std::size_t clip) { return clips.starts[clip].first; });
    const bool whole = std::ranges::all_of(own, is_chosen);
    const ClipInfo& info = all.takes->infos()[source];
    if (own.empty() &&
        std::ranges::count(subjects, plain_subject(info.subject), plain_subject) > 0) {
      takes.infos.push_back(info);  // it is all background
      takes.starts.push_back({source});
      chosen.spans.push_back(all.spans[source]);
    }
    int stretches = 0;
    for (auto run = own.begin(); (run = std::find_if(run, own.end(), is_chosen)) != own.end();) {
      ClipInfo& take = takes.infos.emplace_back(all.takes->infos()[source]);
      if (++stretches > 1) take.name += fmt::format("~{}", stretches);
      const int first = whole ? 0 : clips.starts[*run].first;
      takes.starts.push_back({source, first});
      auto& spans =
          chosen.spans.emplace_back(whole ? all.spans[source] : std::vector<LabelledSpan>{});
      if (!whole) std::tie(take.frames, take.subject) = std::pair(0, clips.infos[*run].subject);
      for (int latest = -1; run != own.end() && is_chosen(*run); ++run) {
        starts[*run] = {takes.infos.size() - 1, clips.starts[*run].first - first};
        take.frames = std::max(take.frames, starts[*run].first + clips.infos[*run].frames);
        if (whole || latest == clips.spans[*run]) continue;  // another window of one span
        latest = clips.spans[*run];
        spans.emplace_back(all.spans[source][latest]).subject = clips.infos[*run].subject;
      }
      if (!whole) add_reviewed(all.spans[source], spans);
    }
  }
  chosen.takes =
      std::make_shared<const Stretches>(all.takes, std::move(takes.infos), std::move(takes.starts));
  for (const std::size_t clip : places) {
    chosen.clips.infos.push_back(clips.infos[clip]);
    chosen.clips.starts.push_back(starts[clip]);
  }
  return chosen;
}

}  // namespace skelkern
