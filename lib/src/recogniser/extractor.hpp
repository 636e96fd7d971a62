#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "descriptor/block.hpp"
#include "learn/columns.hpp"
#include "skelkern/choice.hpp"
#include "skelkern/describer.hpp"

namespace skelkern {

/// The columns of one of a recipe's descriptors.
struct DescriptorColumns : DescriptorSpan {
  std::vector<Block> blocks{};  ///< Their `first` counts from the start of the row.
  std::string about{};
};

/// A recipe's preparation and descriptors, bound to a layout: clips in, a row for each out.
/// A row depends on its clip alone, bit for bit.
class Extractor {
 public:
  /// `people` is the most that any clip has.
  Extractor(const Recipe& recipe, const LayoutPtr& layout, int people);

  std::size_t size() const;
  const LayoutPtr& layout() const;
  int people() const;
  /// Whether the columns have a mirror image.
  bool mirrors() const;
  const std::vector<DescriptorColumns>& descriptors() const;
  /// The columns as learning sees them.
  Columns columns() const;
  /// Names the descriptors' shares of a kernel; none if there are none.
  std::vector<Influence> influences(std::span<const double> shares) const;
  /// What the layout could not support, and so was left out.
  const std::vector<std::string>& notes() const;
  /// Equal for two extractors exactly when they give the same rows.
  const std::string& identity() const;

  /// A copy that leaves the other parts' columns at 0, and spends no time on them. With an empty
  /// list it makes all.
  Extractor only(std::vector<bool> parts) const;

  /// Whether a clip's times change its row.
  bool heeds_times() const;

  /// The clip after the recipe's preparation.
  Clip prepared(const Clip& clip) const;
  std::vector<float> row_of(const Clip& clip) const;
  /// Fills clips × size() values, on the calling thread.
  void describe(std::span<const Clip> clips, std::span<float> rows) const;

  /// `run`, with no more threads than have room to describe the source's clips beside `held` bytes.
  /// Throws Error, with the figure, if not even one has.
  RunOptions fitted_to_memory(const ClipSource& source, std::size_t held,
                              const RunOptions& run) const;

  /// Takes the row of `clips[place]`. Called from several threads at once, in rising order to
  /// within a few hundred.
  using RowSink = std::function<void(std::size_t place, std::span<const float> row)>;
  /// Describes the chosen clips in parallel, a few at a time, within the run's memory.
  void describe(const ClipSource& source, std::span<const std::size_t> clips, const RunOptions& run,
                const RowSink& sink) const;

 private:
  struct Plan;
  std::shared_ptr<const Plan> plan_;
  std::vector<bool> wanted_;
};

int most_people(std::span<const ClipInfo> infos);
int most_people(std::span<const ClipInfo> infos, std::span<const std::size_t> among);

}  // namespace skelkern
