#include <map>

#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/random.hpp"
#include "sequence/training/lesson.hpp"
#include "sequence/training/splice.hpp"
#include "skelkern/conform.hpp"

namespace skelkern::sequence {
namespace {

int own_label(const Course& course, int label) {
  const auto found = std::ranges::find(course.classes, label);
  return found == course.classes.end() ? -1 : static_cast<int>(found - course.classes.begin());
}

// A person or a pair, and the actions that they have a part in.
struct Role {
  std::vector<int> cast{};
  std::vector<const Action*> actions{};
};

std::vector<Role> roles_in(const Outline& outline, int people) {
  const auto rank = [&](int person) {
    return std::ranges::find(outline.people, person) - outline.people.begin();
  };
  std::map<std::vector<std::ptrdiff_t>, std::vector<const Action*>> by_ranks;
  const auto add = [&](const std::vector<int>& cast, const Action& action) {
    auto ranks = each_of(cast, rank);
    std::ranges::sort(ranks);
    by_ranks[ranks].push_back(&action);
  };
  for (const Action& action : outline.actions) {
    if (people == 1) {
      for (const int mover : action.movers) add({mover}, action);
    } else if (outline.people.size() > 1) {
      add(action.pair.empty() ? std::vector{outline.people[0], outline.people[1]} : action.pair,
          action);
    }
  }
  if (by_ranks.empty() && std::ssize(outline.people) >= people)
    by_ranks[people == 1 ? std::vector<std::ptrdiff_t>{0} : std::vector<std::ptrdiff_t>{0, 1}];
  return each_of(by_ranks, [&](const auto& entry) {
    return Role{each_of(entry.first, [&](std::ptrdiff_t place) { return outline.people[place]; }),
                entry.second};
  });
}

void label_passage(Passage& passage, double start, const Role& role, const Outline& outline,
                   const Lesson& lesson) {
  const auto ticks_of = [&](int label, double from, double to) {
    const auto first = static_cast<TickIndex>(std::ceil((from - start) / lesson.pace.tick));
    return Bout{
        label, first,
        std::max(first, static_cast<TickIndex>(std::floor((to - start) / lesson.pace.tick)))};
  };
  passage.states.assign(passage.ticks.end(),
                        outline.reviewed.empty() ? Passage::background : Passage::unreviewed);
  for (const auto& [from, to] : outline.reviewed) passage.label(ticks_of(-1, from, to));
  for (const Action* action : role.actions) {
    const int label = own_label(lesson, action->label);
    if (label >= 0) passage.label(ticks_of(label, action->start, action->end));
  }
}

// For each frame; −1 if it is far from all that is known.
std::vector<int> folds_of_frames(const Clip& clip, const Timeline& timeline, const Outline& outline,
                                 const Pace& pace) {
  std::vector<int> folds(clip.frames, outline.reviewed.empty() ? 0 : -1);
  auto known = outline.reviewed;
  for (const Action& action : known.empty() ? std::vector<Action>() : outline.actions)
    known.emplace_back(action.start, action.end);
  std::ranges::sort(known);
  int frame = 0;
  for (const auto& [start, end] : known) {
    for (; frame < clip.frames && timeline[frame] <= end + pace.action; ++frame)
      folds[frame] = timeline[frame] >= start - 3 * pace.action ? 0 : -1;
  }
  const auto total = std::ranges::count(folds, 0);
  std::ptrdiff_t met = 0;
  for (int& fold : folds) {
    if (fold == 0)
      fold = outline.fold >= 0 ? outline.fold : static_cast<int>(fold_count * met++ / total);
  }
  return folds;
}

std::vector<Passage> follow(const Clip& clip, const Role& role, const Outline& outline,
                            const Lesson& lesson) {
  const Timeline timeline(clip, lesson.pace);
  const auto folds = folds_of_frames(clip, timeline, outline, lesson.pace);
  std::vector<Passage> passages;
  for (int frame = 0; frame < clip.frames;) {
    Ticker ticker(lesson.shape, lesson.pace, role.cast);
    Passage passage{Rows(lesson.shape.width()), folds[frame]};
    for (; frame < clip.frames && folds[frame] == passage.fold; ++frame) {
      if (!outline.is_clip && ticker.lost(timeline[frame])) break;
      if (passage.fold >= 0) ticker.add(clip, frame, timeline[frame], passage.ticks);
    }
    if (passage.ticks.end() == 0) continue;
    label_passage(passage, ticker.time_of(0), role, outline, lesson);
    passages.push_back(std::move(passage));
  }
  return passages;
}

Snippet snippet_of(const Passage& passage, const Bout& action, const std::string& subject) {
  Snippet snippet{Rows(passage.ticks.width()), action.label, passage.fold, subject};
  for (TickIndex at = action.start; at <= action.end; ++at) snippet.ticks.add(passage.ticks[at]);
  return snippet;
}

struct Followed {
  std::vector<Passage> passages{};
  std::vector<Snippet> snippets{};
};

// Of the actions, about `share` are cut out to be spliced.
Followed follow_all(const Clip& clip, const Outline& outline, const Lesson& lesson, bool whole,
                    double share, Random random) {
  Followed followed;
  for (const Role& role : roles_in(outline, lesson.people)) {
    for (Passage& passage : follow(clip, role, outline, lesson)) {
      // A clip of another detector's class is one to keep silent on.
      if (outline.is_clip && passage.actions.empty())
        followed.snippets.push_back(
            snippet_of(passage, {-1, 0, passage.ticks.end() - 1}, outline.subject));
      for (const Bout& action : passage.actions) {
        if (outline.is_clip || random.uniform() < share)
          followed.snippets.push_back(snippet_of(passage, action, outline.subject));
      }
      if (whole && !outline.is_clip) followed.passages.push_back(std::move(passage));
    }
    if (outline.is_clip) break;
  }
  return followed;
}

double bytes_of_ticks(const Outlines& outlines, std::span<const Lesson> lessons) {
  constexpr double slack = 2;  // of vectors that have grown
  double bytes = 0;
  for (const Lesson& lesson : lessons) {
    for (const Outline& outline : outlines.each) {
      if (outline.is_clip) continue;
      bytes += static_cast<double>(roles_in(outline, lesson.people).size() *
                                   (lesson.shape.width() + 1)) *
               slack * sizeof(float) * outline.seconds / lesson.pace.tick;
    }
  }
  return bytes;
}

}  // namespace

TickIndex Lesson::length() const {
  TickIndex count = 0;
  for (const Passage& passage : passages) count += passage.ticks.end();
  return count;
}

std::vector<Lesson> make_lessons(const RecordingSource& source,
                                 std::span<const std::string> classes, const LayoutPtr& layout,
                                 int people, const RunOptions& run) {
  const Outlines outlines = outline(source, classes, run);
  auto lessons = each_of(syllabus(outlines, classes.size(), people), [&](const Course& course) {
    return Lesson{course, TickShape(layout, course.people)};
  });
  const double room =
      static_cast<double>(memory_allowance(run)) / 4 / bytes_of_ticks(outlines, lessons);
  if (room < 1)
    run.warn("the whole recordings do not fit in ‹memory›, so their background is not learnt");

  std::vector<std::vector<Followed>> all(outlines.each.size());
  parallel_for(all.size(), run, "following recordings", [&](std::size_t i) {
    Clip clip = training_recording(source, outlines.each[i].index).clip;
    if (clip.layout != layout) clip = conformed(clip, layout);
    mend_wild_joints(clip);
    for (const Lesson& lesson : lessons)
      all[i].push_back(follow_all(clip, outlines.each[i], lesson, room >= 1,
                                  room < 1 ? room / 2 : 0, Random(1, i)));
  });
  for (std::size_t at = 0; at < lessons.size(); ++at) {
    auto& passages = lessons[at].passages;
    std::vector<Snippet> snippets;
    for (auto& followed : all) {
      std::ranges::move(followed[at].passages, std::back_inserter(passages));
      std::ranges::move(followed[at].snippets, std::back_inserter(snippets));
    }
    std::ranges::move(splice(snippets, lessons[at].shape, lessons[at].pace),
                      std::back_inserter(passages));
  }
  std::erase_if(lessons, [](const Lesson& lesson) {
    return std::ranges::all_of(lesson.passages,
                               [](const Passage& one) { return one.actions.empty(); });
  });
  return lessons;
}

}  // namespace skelkern::sequence
