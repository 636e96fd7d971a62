#pragma once

#include <armadillo>
#include <vector>

namespace skelkern::sequence {

/// A swing away from rest and back, by its columns.
struct Cycle {
  int start = 0;
  int turn = 0;
  int end = 0;
  int moving = 0;      ///< Its columns, less those in which it is held at the turn.
  float swing = 0;     ///< How far the pose goes, in body sizes.
  float reach = 0;     ///< How far its liveliest joint does.
  float likeness = 0;  ///< To the cycles around it, up to 1. Less if it does not come back.
};

/// How much of the time the cycles explain, how well, and how large they are.
double cycles_merit(const std::vector<Cycle>& cycles, double rate);

/// The best account of poses, a column each, as cycles of one movement that repeats. `rate` is
/// columns a second, and `least_swing` is for the joint that moves most.
std::vector<Cycle> find_cycles(const arma::fmat& poses, double rate, float least_swing);

}  // namespace skelkern::sequence
