#pragma once

#include <memory>

#include "skelkern/clip.hpp"
#include "skelkern/events.hpp"

namespace skelkern::sequence {

/// Finds actions in frames as they arrive. People may come in any order.
class Spotter {
 public:
  virtual ~Spotter() = default;
  /// Both append the events that are now settled. The clip is in the model's layout.
  virtual void push(const Clip& clip, int frame, std::vector<Event>& events) = 0;
  /// Another recording may follow.
  virtual void finish(std::vector<Event>& events) = 0;
};

}  // namespace skelkern::sequence
