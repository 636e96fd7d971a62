#pragma once

#include "tensor/simd/eigen.hpp"

namespace skelkern::SKELKERN_ISA {

/// One matrix in each lane. A smaller one is padded with zeros, which the solver passes over.
inline void diagonalise_batch(std::span<const EigenJob> jobs) {
  const int n = jobs.back().side;
  const int count = static_cast<int>(jobs.size());
  EigenSolver<Doubles> solver(n);
  solver.use_lanes(count);
  for (int part = 0; part < solver.parts(); ++part)
    std::memset(solver.matrix(part).values, 0, sizeof(Doubles) * n * n);
  for (int lane = 0; lane < count; ++lane) {
    const EigenJob job = jobs[lane];
    const auto matrix = solver.matrix(lane / half_lanes);
    for (int i = 0; i < job.side; ++i) {
      for (int j = i; j < job.side; ++j)
        matrix(i, j)[lane % half_lanes] = job.matrix[i * job.side + j];
    }
  }
  solver.solve();
  const auto vectors = solver.vectors();
  for (int i = 0; i < n; ++i) {
    const Floats values = solver.value(i);
    for (int lane = 0; lane < count; ++lane) {
      const EigenJob job = jobs[lane];
      if (i >= job.side) continue;
      job.values[i] = values[lane];
      for (int j = 0; j < job.side; ++j) job.vectors[i * job.side + j] = vectors(i, j)[lane];
    }
  }
}

inline void diagonalise(std::span<const EigenJob> jobs) {
  [[maybe_unused]] const FlushSubnormals flush;
  for (std::size_t first = 0; first < jobs.size(); first += lanes)
    diagonalise_batch(jobs.subspan(first, std::min<std::size_t>(lanes, jobs.size() - first)));
}

}  // namespace skelkern::SKELKERN_ISA
