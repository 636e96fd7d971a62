#pragma once

#include "base/record.hpp"
#include "sequence/frames/ticks.hpp"

namespace skelkern::sequence {

/// The gist of ticks [first, last], from one person's point of view: for each coordinate, how far
/// it goes either way, its course in five steps, and its mean. The first two are scaled to about
/// one length, so the size of a movement hardly counts. The heading is the mean since `faced_from`,
/// so that a turn within the action does count. NaN where a joint was never seen.
std::vector<float> signature(const Rows& ticks, TickIndex faced_from, TickIndex first,
                             TickIndex last, const TickShape& shape, int person);
std::size_t signature_size(const TickShape& shape);

/// The signatures of some training actions. Scores only compare the classes with each other, so an
/// unknown action may well lead in them; but it is seldom like any of these.
class Gallery {
 public:
  /// A class and a fold for each signature.
  Gallery(const Rows& signatures, std::vector<int> labels, std::vector<int> folds,
          std::size_t classes);
  Gallery(const Record& record, std::size_t width, std::size_t classes);
  Record record() const;

  /// Squared, to each exhibit, in the values that are not NaN.
  std::vector<double> distances(std::span<const float> signature) const;
  /// For each class, the mean of those to its few nearest exhibits outside a fold.
  std::vector<double> class_distances(std::span<const float> signature, int without_fold) const;
  /// What that usually comes to, from an action to its own class.
  double usual() const { return usual_; }

 private:
  std::size_t classes_;
  double usual_ = 0.3;  // stands if nothing can be held out
  std::vector<int> labels_;
  std::vector<float> exhibits_;
  std::vector<float> squares_;
  std::vector<int> folds_;
};

}  // namespace skelkern::sequence
