#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <vector>

#include "output/json.hpp"
#include "skelkern/clip.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern::pages {

/// With no padding, which browsers do not need.
std::string to_base64(const std::vector<std::uint8_t>& bytes);

/// The joints' names, bones and sides, for drawing.
cli::Json layout_json(const Layout& layout);

/// A clip as `figure.js` reads it: at most `most_frames` evenly spaced frames, each coordinate in
/// 16 bits.
cli::Json motion_json(const Clip& clip, int most_frames);

/// The first clip of each class, then the second of each, and so on.
std::vector<std::size_t> in_turn_by_class(std::span<const ClipInfo> infos,
                                          const std::set<std::size_t>& clips);

/// What of a list of clips a page has room for.
struct Allowance {
  int most_frames = 0;
  std::vector<std::size_t> clips{};  ///< In rising order.
};

/// Gives up frames first, while motion stays readable, and then clips, evenly from each class.
/// The page is smaller than `bytes` if memory is short.
Allowance allow(const ClipSource& source, const std::set<std::size_t>& wanted, double bytes,
                const RunOptions& run);

}  // namespace skelkern::pages
