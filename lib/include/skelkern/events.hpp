#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace skelkern {

/// One action in a stream. Frames go by the input's own numbers, both ends included.
struct Event {
  std::string label{};
  double score = 0;  ///< The probability that the model gives `label` on these frames.
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::int64_t reported = 0;  ///< The latest frame that had been pushed when it was returned.
  std::string recording{};    ///< The name of the clip that its frames came in.

  bool operator==(const Event&) const = default;
};

/// An event is a hit if it has a span's label and overlaps it enough. Each span has one at most.
struct EventCounts {
  std::size_t actions = 0;
  std::size_t events = 0;
  std::size_t hits = 0;

  double precision() const { return share(hits, events); }
  double recall() const { return share(hits, actions); }
  double f1() const { return share(2 * hits, events + actions); }

 private:
  static double share(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  }
};

struct ClassEvents {
  std::string label{};
  EventCounts counts{};
};

struct StreamEvaluation {
  EventCounts counts{};
  std::vector<ClassEvents> classes{};
  /// For each hit, the seconds from its span's end to its report, in rising order.
  std::vector<double> delays{};
  double minutes = 0;
  double false_alarms_a_minute = 0;
};

}  // namespace skelkern
