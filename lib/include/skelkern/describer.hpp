#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "skelkern/clip.hpp"
#include "skelkern/recipe.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

/// Where one of a recipe's descriptors lies in a clip's vector.
struct DescriptorSpan {
  std::string name{};
  std::string kind{};
  std::size_t first = 0;
  std::size_t size = 0;
};

class Extractor;

/// A recipe's preparation and descriptors, bound to a layout: clips in, a vector for each out.
/// Nothing in it is learnt, so a vector depends on its clip alone, and is the row that extract()
/// writes. Immutable, cheap to copy, and safe to share between threads.
class Describer {
 public:
  /// `people` is the most that a clip has, since a second person adds descriptors. Throws Error if
  /// none of the recipe's descriptors applies to the layout.
  Describer(const Recipe& recipe, const LayoutPtr& layout, int people = 1);
  /// For clips like these.
  Describer(const Recipe& recipe, const ClipSource& clips);

  /// The length of a vector.
  std::size_t size() const;
  std::vector<DescriptorSpan> descriptors() const;
  const LayoutPtr& layout() const;
  int people() const;
  /// What the layout could not support, and so was left out.
  const std::vector<std::string>& notes() const;

  /// The clip after the recipe's preparation, from its first person. Here and below, its joints are
  /// matched to the layout's by name.
  Clip prepared(const Clip& clip) const;

  /// clips × size(). Throws Error, with the figure, if the run has no room for them.
  std::vector<float> describe(const ClipSource& clips, const RunOptions& run = {}) const;
  std::vector<float> describe(std::span<const Clip> clips, const RunOptions& run = {}) const;

 private:
  std::shared_ptr<const Extractor> extractor_;
};

}  // namespace skelkern
