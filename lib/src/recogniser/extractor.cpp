#include "recogniser/extractor.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/address_space.hpp"
#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/text.hpp"
#include "recogniser/preparer.hpp"
#include "recogniser/recipe_plan.hpp"
#include "skeleton/clip_arrays.hpp"

namespace skelkern {

struct Extractor::Plan {
  LayoutPtr layout;
  int people = 1;
  Preparer preparer;                // whose first way is the recipe's own
  std::vector<std::size_t> ways{};  // of each descriptor
  std::vector<std::unique_ptr<Descriptor>> descriptors{};
  std::vector<DescriptorColumns> described{};
  std::vector<Part> parts{};
  bool mirrors = false;
  std::vector<std::string> notes{};
  std::string identity{};

  void add_descriptor(const DescriptorRecipe& recipe, std::unique_ptr<Descriptor> descriptor) {
    const std::size_t first = parts.empty() ? 0 : parts.back().first + parts.back().size;
    parts.push_back({recipe.name,
                     first,
                     descriptor->size(),
                     recipe.optional ? 0 : recipe.weight,
                     {},
                     recipe.optional ? recipe.weight : 0});
    ways.push_back(preparer.add_way(recipe.preparation));
    described.push_back({{recipe.name, recipe.kind, first, descriptor->size()},
                         descriptor->blocks(),
                         recipe.about});
    for (auto& block : described.back().blocks) {
      block.first += first;
      if (block.packing != Packing::symmetric) continue;
      parts.back().tensors.push_back(
          {block.first, static_cast<int>(block.shape.size()), block.shape[0]});
    }
    descriptors.push_back(std::move(descriptor));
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
  std::size_t loaded = 1;  // as read, and from each person's point of view, begun and finished
  std::size_t largest = 0;
  for (const ClipInfo& info : source.infos()) {
    largest = std::max(largest, clip_bytes(info, *source.layout()));
    loaded = std::max(loaded, clip_bytes(info, *source.layout()) * (1 + 2 * info.people));
  }
  const std::size_t clips = std::clamp<std::size_t>(batch_bytes / loaded, 1, 8);
  return {clips, workspace + working_copies * largest + clips * (loaded + 6 * columns)};
}

// Clips that share a vector all cost as much as the longest. Only neighbours change places, so that
// a file is still read and written from its start to its end.
std::vector<std::size_t> in_order_of_length(const ClipSource& source,
                                            std::span<const std::size_t> clips) {
  constexpr std::size_t neighbours = 256;
  auto places = first_places(clips.size());
  std::ranges::stable_sort(places, {}, [&, infos = source.infos()](std::size_t place) {
    return std::pair(place / neighbours, -infos[clips[place]].frames);
  });
  return places;
}

std::string identity_of(const Recipe& recipe, const Layout& layout,
                        const std::vector<Part>& parts) {
  const auto settings = Settings::parse(recipe.toml(), "");
  for (const char* key : {"classifier", "sequence", "tune", "mirror", "restore", "numeric"})
    settings.erase(key);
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

Extractor::Extractor(const Recipe& recipe, const LayoutPtr& layout, int people) {
  if (!layout) fail("there are no clips, or they have no layout");
  claim_blas_buffers();  // every job that calls BLAS starts by making an extractor
  const RecipePlan read = plan_of(recipe);
  auto plan = std::make_shared<Plan>(Plan{layout, people, Preparer(layout, read.confidences)});
  plan->preparer.add_way(read.preparation);
  plan->mirrors = read.may_mirror() && !plan->layout->mirror.empty();
  const auto note = [&](const std::string& text) {
    if (std::count(plan->notes.begin(), plan->notes.end(), text) == 0) plan->notes.push_back(text);
  };
  if (read.may_mirror() && !plan->mirrors)
    note("mirror images are left out: a joint has no twin on the other side");
  for (const auto& step : read.preparation) {
    const auto obstacle = step.obstacle(*plan->layout);
    if (!obstacle.empty()) note(fmt::format("{} is left out: {}", step.name, obstacle));
  }
  for (const auto& entry : read.descriptors) {
    if (people < 2 &&
        std::ranges::count(entry.preparation, "face-partner", &PreparationStep::name) > 0)
      continue;
    auto descriptor = entry.make({plan->layout, people, plan->mirrors, note});
    if (descriptor && descriptor->size() > 0) plan->add_descriptor(entry, std::move(descriptor));
  }
  if (std::ranges::none_of(plan->parts, [](const Part& part) { return part.weight > 0; }))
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

std::vector<Influence> Extractor::influences(std::span<const double> shares) const {
  std::vector<Influence> named;
  for (const double share : shares) {
    const DescriptorColumns& own = plan_->described[named.size()];
    named.push_back({own.name, own.about.empty() ? own.name : own.about, share});
  }
  return named;
}

Extractor Extractor::only(std::vector<bool> parts) const {
  Extractor fewer = *this;
  fewer.wanted_ = std::move(parts);
  return fewer;
}

bool Extractor::heeds_times() const {
  Clip probe(layout(), people(), 3);
  for (std::size_t i = 0; i < probe.coordinates.size(); ++i)
    probe.coordinates[i] = std::sin(static_cast<float>(i));
  std::ranges::fill(probe.scores, 0.5F);
  const auto untimed = row_of(probe);
  probe.times = {0, 1, 2};
  return row_of(probe) != untimed;
}

Clip Extractor::prepared(const Clip& clip) const {
  return plan_->preparer.finished(plan_->preparer.begun(clip), 0).front();
}

std::vector<float> Extractor::row_of(const Clip& clip) const {
  std::vector<float> row(size());
  describe({&clip, 1}, row);
  return row;
}

void Extractor::describe(std::span<const Clip> clips, std::span<float> rows) const {
  const SerialBlas serial_blas;
  const auto begun = each_of(clips, [&](const Clip& clip) { return plan_->preparer.begun(clip); });
  std::map<std::size_t, std::vector<std::vector<Clip>>> by_way;
  std::fill(rows.begin(), rows.end(), 0.0F);
  for (std::size_t d = 0; d < plan_->parts.size(); ++d) {
    if (!wanted_.empty() && !wanted_[d]) continue;
    auto& views = by_way[plan_->ways[d]];
    for (std::size_t i = views.size(); i < clips.size(); ++i)
      views.push_back(plan_->preparer.finished(begun[i], plan_->ways[d]));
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
  const auto order = in_order_of_length(source, clips);
  parallel_for(
      (clips.size() + batch - 1) / batch, fitting, "describing clips", [&](std::size_t index) {
        const std::size_t first = index * batch;
        const std::span places(&order[first], std::min(batch, clips.size() - first));
        const auto loaded =
            each_of(places, [&](std::size_t place) { return source.clip(clips[place]); });
        const auto storage = std::make_unique_for_overwrite<float[]>(loaded.size() * size());
        const std::span rows(storage.get(), loaded.size() * size());
        describe(loaded, rows);
        for (std::size_t i = 0; i < loaded.size(); ++i)
          sink(places[i], rows.subspan(i * size(), size()));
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
