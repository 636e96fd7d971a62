#pragma once

#include <span>
#include <vector>

#include "base/record.hpp"
#include "skelkern/clip.hpp"

namespace skelkern {

/// How some joints lie together: a pose at rest and the main ways in which poses differ from it,
/// for a body of size 1 that faces forward.
class PoseModel {
 public:
  /// Learns from the frames of each clip's first person that show all of `joints`.
  PoseModel(std::span<const Clip> clips, std::vector<int> joints);
  PoseModel(const Record& record, const Layout& layout);
  Record record() const;

  const std::vector<int>& joints() const { return joints_; }

  /// Puts each missing one of joints() where it most likely is, given the others of its frame.
  /// `size` is the first person's, which their missing joints keep body_size() from telling.
  void complete(Clip& clip, double size) const;
  /// Their size by the spread of the joints that are seen, for when no bone is.
  double size_by_spread(const Clip& clip) const;

 private:
  PoseModel() = default;  // of no joints

  std::vector<int> joints_;
  Array<double> rest_{{0, 3}};   // joints × 3
  Array<double> modes_{{0, 0}};  // modes × (joints × 3), each as long as its deviation
};

}  // namespace skelkern
