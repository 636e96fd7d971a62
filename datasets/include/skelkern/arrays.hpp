#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "skelkern/dataset.hpp"

// Arrays in memory, understood as they would be in a file or a pipe: masked, followed, scaled and
// turned upright.
namespace skelkern {

/// A clip as a tracker gave it. Its `people` and `frames` are not read.
struct ClipArray : ClipInfo {
  /// frames × joints × values, perhaps with people before or after the frames; or frames × all the
  /// values of a frame. A joint's values are x, y, perhaps z, and perhaps a confidence.
  std::vector<std::size_t> shape{};
  std::vector<float> values{};  ///< Row-major. NaN is what was not seen.
};

/// A Clip needs no understanding, and is taken as it is.
using ArrayOrClip = std::variant<ClipArray, Clip>;

struct ArrayOptions {
  /// Those that describe coordinates: layout, up, units, picture_size, mirror, rate,
  /// min_confidence and axes.
  ReadOptions reading{};
  LayoutPtr layout{};  ///< The arrays' joints, unless `reading` names them.
  /// input_habits() of the Dataset whose layout that is. The arrays are then taken to be its clips,
  /// and so upright already, unless they are plainly as tracked.
  std::optional<InputHabits> source{};
};

/// For arrays like the data that a model learnt from, given its layout and habits. Where they could
/// be either as tracked or upright already, the bodies and their place in the picture tell.
ArrayOptions array_options_for(const LayoutPtr& layout, const InputHabits& trained,
                               ReadOptions given = {});

struct OpenedArrays {
  Dataset data;                       ///< In the order given, without those that hold no body.
  std::vector<std::size_t> places{};  ///< Of each of its clips among the arrays.
};

/// Names, labels and subjects are kept as they are. Errors speak of an array by its name.
OpenedArrays open_arrays(std::vector<ArrayOrClip> arrays, const ArrayOptions& given = {},
                         const RunOptions& run = {});

/// What a model's training data was measured in, for a tracker that offers a choice.
enum class Coordinates { space, picture_shares, pixels };
Coordinates coordinates_of(const Model& model);

/// One frame as a tracker gave it.
struct FrameArray {
  /// joints × values, people × joints × values, or all the values in a row. With none, nobody is in
  /// view.
  std::vector<std::size_t> shape{};
  std::vector<float> values{};
  std::string layout{};    ///< One of layout_names(), if the tracker is known.
  std::vector<int> ids{};  ///< The tracker's own for each person, or empty.
};

/// Makes a tracker's frames ready for Stream::push, as FrameLines does for text.
class FrameArrays {
 public:
  FrameArrays(const Model& model, const ReadOptions& options);
  FrameArrays(FrameArrays&&) noexcept;
  FrameArrays& operator=(FrameArrays&&) noexcept;
  ~FrameArrays();

  /// Frames are counted on from 0 unless `number` is given. `time` is in seconds.
  Clip next(const FrameArray& frame, std::optional<std::int64_t> number = {},
            std::optional<double> time = {});
  /// For a frame that is upright already: it is only numbered and timed.
  Clip next(Clip frame, std::optional<std::int64_t> number = {}, std::optional<double> time = {});
  /// The next frame is the first of another recording.
  void restart();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace skelkern
