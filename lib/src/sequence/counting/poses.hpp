#pragma once

#include <armadillo>

#include "skelkern/clip.hpp"

namespace skelkern::sequence {

/// The frames that show one person, as columns: the joints about the centre, and then
/// half the centre, in body sizes.
struct PoseTrack {
  explicit PoseTrack(Clip own);

  arma::fmat poses;
  std::vector<int> frames;  ///< The clip's frame of each column.
  float jitter = 0;         ///< Of a joint, from frame to frame.
};

/// Each row under a bell about `sigma` columns wide.
arma::fmat blurred(arma::fmat columns, double sigma);

}  // namespace skelkern::sequence
