#pragma once

#include <span>

#include "open/rules.hpp"
#include "skelkern/arrays.hpp"

// What whole arrays and single frames have in common.

namespace skelkern {

/// Arrays count as files of this form, so that a model trained on them reads those alike.
inline constexpr const char* form_of_arrays = "npy";

/// The options for arrays as a tracker gave them. They are taken to come from the tracker whose
/// files a model learnt from.
ReadOptions options_as_tracked(const ArrayOptions& options);
/// The same without all that would turn or scale them.
ReadOptions options_when_upright(ReadOptions tracked);

/// The joints that `reading` names, or else those of `options`.
LayoutOption layout_of_arrays(const ArrayOptions& options, const ReadOptions& reading);

/// Whether these are upright already, as arrays are that came from a Dataset. `space` is how their
/// tracker's coordinates usually stand. `sample` is not empty. Fails if either is as likely.
bool are_upright(std::span<const Clip> sample, const Space& space, const ReadOptions& given);

/// Throws unless `shape` has so many values.
void check_shape(std::span<const std::size_t> shape, std::size_t values, std::string_view where);

}  // namespace skelkern
