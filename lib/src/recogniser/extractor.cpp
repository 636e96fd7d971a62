#include "recogniser/extractor.hpp"

#include <algorithm>
#include <cmath>

#include "base/address_space.hpp"
#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/text.hpp"
#include "recogniser/recipe_plan.hpp"
#include "skeleton/clip_arrays.hpp"
#include "skeleton/preparation/people.hpp"
#include "skeleton/wild_joints.hpp"
#include "skelkern/conform.hpp"

namespace skelkern {

struct Extractor::Plan {
  LayoutPtr layout;
  int people = 1;
  std::vector<PreparationStep> steps;
  std::vector<std::unique_ptr<Descriptor>> descriptors;
  std::vector<DescriptorColumns> described;
  std::vector<Part> parts;
  bool mirrors = false;
  std::vector<std::string> notes;
  std::string identity;

  void add_descriptor(const DescriptorRecipe& recipe, std::unique_ptr<Descriptor> descriptor) {
    const std::size_t first = parts.empty() ? 0 : parts.back().first + parts.back().size;
    parts.push_back({recipe.name, first, descriptor->size(), recipe.weight});
    described.push_back(
        {{recipe.name, recipe.kind, first, descriptor->size()}, descriptor->blocks()});
    for (auto& block : described.back().blocks) {
      block.first += first;
      if (block.packing != Packing::symmetric) continue;
      parts.back().tensors.push_back(
          {block.first, static_cast<int>(block.shape.size()), block.shape[0]});
    }
    descriptors.push_back(std::move(descriptor));
  }

  std::vector<Clip> prepared_views(const Clip& clip) const {
    check_clip(clip);
    auto views =
        clip.layout == layout ? points_of_view(clip) : points_of_view(conformed(clip, layout));
    if (views.empty()) fail("{}: no joint is seen in any frame", clip.name);
    for (auto& view : views) {
      mend_wild_joints(view);
      for (const auto& step : steps) step.apply(view);
    }
    return views;
  }
};

namespace {

// An overflow spreads through a whole tensor, so one entry of each shows it.
void require_finite(const Performance& performance, const Descriptor& descriptor) {
  for (const auto& block : descriptor.blocks()) {
    if (block.size == 0 || std::isfinite(performance.sum[block.first])) continue;
    fail(
        "{}: its coordinates are too large to describe; scale them with ‹units›, or with the "
        "step scale-body",
        performance.clip->name);
  }
}

struct Batching {
  std::size_t clips = 0;
  std::size_t bytes = 0;  // that a thread holds for them
};

// Enough tensors to fill the vector lanes, and few enough rows to stay in the cache. Long clips
// fill the lanes no better, and go fewer at a time.
Batching batching_of(const ClipSource& source, std::size_t columns) {
  constexpr std::size_t workspace = 4'000'000;
  constexpr std::size_t batch_bytes = 16'000'000;
  constexpr std::size_t working_copies = 4;
  std::size_t loaded = 1;  // as read, and from each person's point of view
  std::size_t largest = 0;
  for (const ClipInfo& info : source.infos()) {
    largest = std::max(largest, clip_bytes(info, *source.layout()));
    loaded = std::max(loaded, clip_bytes(info, *source.layout()) * (1 + info.people));
  }
  const std::size_t clips = std::clamp<std::size_t>(batch_bytes / loaded, 1, 8);
  return {clips, workspace + working_copies * largest + clips * (loaded + 6 * columns)};
}

std::string identity_of(const Recipe& recipe, const Layout& layout,
                        const std::vector<Part>& parts) {
  const auto settings = Settings::parse(recipe.toml(), "");
  for (const char* key : {"classifier", "sequence", "tune", "mirror"}) settings.erase(key);
  settings.assign("descriptor.weight", "1");
  std::string identity =
      settings.toml() + fmt::format("\n{} axes: {}\n", layout.axes, joined(layout.joints));
  for (const auto& role : {layout.parents, layout.mirror, layout.centre, layout.left, layout.right,
                           layout.limbs, layout.detail}) {
    for (const int joint : role) identity += fmt::format("{} ", joint);
    identity += '\n';
  }
  for (const auto& part : parts) identity += fmt::format("{}: {}\n", part.name, part.size);
  return identity;
}

}  // namespace

Extractor::Extractor(const Recipe& recipe, LayoutPtr layout, int people) {
  if (!layout) fail("there are no clips, or they have no layout");
  claim_blas_buffers();  // every job that calls BLAS starts by making an extractor
  const RecipePlan read = plan_of(recipe);
  auto plan = std::make_shared<Plan>();
  plan->layout = std::move(layout);
  plan->people = people;
  plan->mirrors = read.may_mirror() && !plan->layout->mirror.empty();
  const auto note = [&](const std::string& text) {
    if (std::count(plan->notes.begin(), plan->notes.end(), text) == 0) plan->notes.push_back(text);
  };
  if (read.may_mirror() && !plan->mirrors)
    note("mirror images are left out: a joint has no twin on the other side");
  for (const auto& step : read.preparation) {
    const auto obstacle = step.obstacle(*plan->layout);
    obstacle.empty() ? plan->steps.push_back(step)
                     : note(fmt::format("{} is left out: {}", step.name, obstacle));
  }
  for (const auto& entry : read.descriptors) {
    auto descriptor = entry.make({plan->layout, people, plan->mirrors, note});
    if (descriptor && descriptor->size() > 0) plan->add_descriptor(entry, std::move(descriptor));
  }
  if (plan->parts.empty())
    fail("none of the recipe's descriptors applies to layout {}", plan->layout->name);
  plan->identity = identity_of(recipe, *plan->layout, plan->parts);
  plan_ = std::move(plan);
}

std::size_t Extractor::size() const { return plan_->parts.back().first + plan_->parts.back().size; }
const LayoutPtr& Extractor::layout() const { return plan_->layout; }
int Extractor::people() const { return plan_->people; }
bool Extractor::mirrors() const { return plan_->mirrors; }
const std::vector<DescriptorColumns>& Extractor::descriptors() const { return plan_->described; }
const std::vector<std::string>& Extractor::notes() const { return plan_->notes; }
const std::string& Extractor::identity() const { return plan_->identity; }

Columns Extractor::columns() const {
  Columns columns{.parts = plan_->parts};
  for (std::size_t d = 0; plan_->mirrors && d < columns.parts.size(); ++d) {
    const MirrorMap own = plan_->descriptors[d]->mirror();
    const Part& part = columns.parts[d];
    if (own.empty()) {
      fail("descriptor {} has no mirror image: choose its joints in pairs, or ‹set=mirror=false›",
           part.name);
    }
    for (std::size_t i = 0; i < part.size; ++i)
      columns.mirror.add(part.first + own.twin[i], own.sign[i]);
  }
  return columns;
}

Clip Extractor::prepared(const Clip& clip) const { return plan_->prepared_views(clip).front(); }

std::vector<float> Extractor::row_of(const Clip& clip) const {
  std::vector<float> row(size());
  describe({&clip, 1}, row);
  return row;
}

void Extractor::describe(std::span<const Clip> clips, std::span<float> rows) const {
  const SerialBlas serial_blas;
  const auto views = each_of(clips, [&](const Clip& clip) { return plan_->prepared_views(clip); });
  std::fill(rows.begin(), rows.end(), 0.0F);
  for (std::size_t d = 0; d < plan_->parts.size(); ++d) {
    std::vector<Performance> batch;
    for (std::size_t i = 0; i < clips.size(); ++i) {
      for (const auto& view : views[i]) {
        batch.push_back({&view, 1.0F / static_cast<float>(views[i].size()),
                         &rows[i * size() + plan_->parts[d].first]});
      }
    }
    plan_->descriptors[d]->add(batch);
    for (const auto& performance : batch) require_finite(performance, *plan_->descriptors[d]);
  }
}

RunOptions Extractor::fitted_to_memory(const ClipSource& source, std::size_t held,
                                       const RunOptions& run) const {
  return threads_that_fit(held, batching_of(source, size()).bytes,
                          fmt::format("describing clips in {} dimensions", size()), run);
}

void Extractor::describe(const ClipSource& source, std::span<const std::size_t> clips,
                         const RunOptions& run, const RowSink& sink) const {
  const std::size_t batch = batching_of(source, size()).clips;
  const RunOptions fitting = fitted_to_memory(source, 0, run);
  parallel_for(
      (clips.size() + batch - 1) / batch, fitting, "describing clips", [&](std::size_t index) {
        const std::size_t first = index * batch;
        const auto loaded = each_of(clips.subspan(first, std::min(batch, clips.size() - first)),
                                    [&](std::size_t clip) { return source.clip(clip); });
        const auto storage = std::make_unique_for_overwrite<float[]>(loaded.size() * size());
        const std::span rows(storage.get(), loaded.size() * size());
        describe(loaded, rows);
        for (std::size_t i = 0; i < loaded.size(); ++i)
          sink(first + i, rows.subspan(i * size(), size()));
      });
}

int most_people(std::span<const ClipInfo> infos) {
  int most = 1;
  for (const auto& info : infos) most = std::max(most, info.people);
  return most;
}

int most_people(std::span<const ClipInfo> infos, std::span<const std::size_t> among) {
  int most = 1;
  for (const auto clip : among) most = std::max(most, infos[clip].people);
  return most;
}

}  // namespace skelkern
