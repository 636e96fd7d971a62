#pragma once

#include "tensor/simd/functions.hpp"

namespace skelkern::SKELKERN_ISA {

/// Diagonalises a positive semi-definite matrix in every lane: Householder reflections to
/// tridiagonal form, then QL steps with Wilkinson's shift.
///
/// Eigenvalues span sixteen decades and EPN amplifies the small ones, so the reflections and
/// rotations are found in double precision. Applying them to the basis in single is enough.
/// A lane that has converged is left untouched, so no lane depends on its neighbours.
class EigenSolver {
 public:
  explicit EigenSolver(int n)
      : n_(n), matrices_(2 * n * n), bands_(4 * n), work_(n), reflectors_(n * n), vectors_(n * n) {}

  /// To be filled, on and above the diagonal, before each solve().
  Matrix<Doubles> matrix(int half) const { return {&matrices_[half * n_ * n_], n_}; }

  void solve() {
    for (int half = 0; half < 2; ++half) tridiagonalise(half);
    multiply_reflectors();
    constexpr int most_steps = 60;  // convergence is cubic; only NaN would get here
    for (int top = 0; top + 1 < n_; ++top) {
      for (int step = 0; step < most_steps; ++step) {
        if (!step_towards(top)) break;
      }
    }
  }

  /// A row for each eigenvector, in no particular order.
  Matrix<Floats> vectors() const { return {vectors_.data(), n_}; }
  Floats value(int index) const {
    Floats both;
    for (int half = 0; half < 2; ++half) {
      narrow(diagonal(half)[index] * trace_[half], half, both);
    }
    return both;
  }

  /// Zeroes the eigenvectors of the null space. A component along one of them could only be
  /// rounding error, which EPN would amplify.
  void drop_null_space() const {
    for (int index = 0; index < n_; ++index) {
      Floats share;
      for (int half = 0; half < 2; ++half) narrow(diagonal(half)[index], half, share);
      const Floats kept = share > 5e-16F ? all(1) : Floats{};
      for (int k = 0; k < n_; ++k) vectors_[index * n_ + k] *= kept;
    }
  }

 private:
  static constexpr double tiny = 1e-200;

  Doubles* diagonal(int half) const { return &bands_[2 * half * n_]; }
  // Entry i couples i and i + 1.
  Doubles* coupling(int half) const { return diagonal(half) + n_; }

  // From the last column backwards, which leaves the large entries at the bottom, as QL prefers.
  // The bands are scaled to unit trace.
  void tridiagonalise(int half) {
    const auto a = matrix(half);
    Doubles trace = Doubles{} + tiny;
    for (int i = 0; i < n_; ++i) trace += a(i, i);
    trace_[half] = trace;
    const Doubles scale = 1 / trace;

    for (int last = n_ - 1; last > 0; --last) {
      diagonal(half)[last] = a(last, last) * scale;
      // The reflection I − vvᵀ, |v|² = 2, that takes column `last` onto its lowest entry.
      Doubles* v = &a(last, 0);
      Doubles squares{};
      for (int i = 0; i < last; ++i) {
        v[i] = a(i, last);
        squares += v[i] * v[i];
      }
      const Doubles length = squares * inverse_root(squares + tiny);
      const Doubles image = v[last - 1] > 0 ? -length : length;
      const Doubles unit =
          squares > tiny * 1e20 ? inverse_root(squares - image * v[last - 1] + tiny) : Doubles{};
      v[last - 1] -= image;
      for (int i = 0; i < last; ++i) narrow(v[i] *= unit, half, reflectors_[last * n_ + i]);
      coupling(half)[last - 1] = image * scale;
      reflect_both_sides(a, v, last);
    }
    diagonal(half)[0] = a(0, 0) * scale;
    coupling(half)[n_ - 1] = Doubles{};
  }

  // A −= v·wᵀ + w·vᵀ on the leading block, where w = Av − (vᵀAv/2)·v.
  void reflect_both_sides(Matrix<Doubles> a, const Doubles* v, int size) const {
    Doubles* w = work_.data();
    for (int i = 0; i < size; ++i) w[i] = Doubles{};
    Doubles half_form{};
    for (int i = 0; i < size; ++i) {
      const Doubles* row = &a(i, 0);
      const Doubles own = v[i];
      Doubles sum = row[i] * own;
      for (int j = i + 1; j < size; ++j) {
        sum += row[j] * v[j];
        w[j] += row[j] * own;
      }
      w[i] += sum;
      half_form += w[i] * own * 0.5;
    }
    for (int i = 0; i < size; ++i) w[i] -= half_form * v[i];
    for (int i = 0; i < size; ++i) {
      Doubles* row = &a(i, 0);
      const Doubles own_v = v[i];
      const Doubles own_w = w[i];
      for (int j = i; j < size; ++j) row[j] = row[j] - own_v * w[j] - own_w * v[j];
    }
  }

  void multiply_reflectors() const {
    const auto basis = vectors();
    vectors_.clear();
    for (int i = 0; i < n_; ++i) basis(i, i) = all(1);
    for (int last = 1; last < n_; ++last) {
      const Floats* v = &reflectors_[last * n_];
      for (int i = 0; i < last; ++i) {
        Floats* row = &basis(i, 0);
        Floats along{};
        for (int j = 0; j < last; ++j) along += row[j] * v[j];
        for (int j = 0; j < last; ++j) row[j] -= along * v[j];
      }
    }
  }

  // The state of one half's QL step as the bulge moves up from `bottom`.
  struct Chase {
    Doubles bottom;  // where the lane's unreduced block ends; `top` if it has converged
    Doubles shift;
    Doubles pivot;
    Doubles sine;
    Doubles cosine;
    Doubles correction;
  };

  Chase start_chase(int half, int top) const {
    const Doubles* d = diagonal(half);
    const Doubles* e = coupling(half);
    Chase chase{};
    chase.bottom += n_ - 1;
    for (int i = n_ - 2; i >= top; --i) {
      // Negligible beside the trace, or too small to show in a single-precision basis.
      const Doubles bound = 1e-16 + 1e-8 * smaller(magnitude(d[i]), magnitude(d[i + 1]));
      chase.bottom = magnitude(e[i]) <= bound ? Doubles{} + i : chase.bottom;
    }
    const Doubles gap = (d[top + 1] - d[top]) * 0.5;
    const Doubles squares = gap * gap + e[top] * e[top] + tiny;
    const Doubles radius = squares * inverse_root(squares);
    chase.shift = d[top] - e[top] * e[top] / (gap < 0 ? gap - radius : gap + radius);
    return chase;
  }

  // Finds the rotation of i and i + 1, and applies it to the bands.
  void chase_bulge(Chase& chase, int half, int i, Floats& cosine, Floats& sine) const {
    Doubles* d = diagonal(half);
    Doubles* e = coupling(half);
    const Doubles zero{};
    const Doubles one = zero + 1;
    const auto active = chase.bottom > i;
    const auto under_way = chase.bottom > i + 1;
    const Doubles bulge = under_way ? chase.sine * e[i] : e[i];
    const Doubles kept = under_way ? chase.cosine * e[i] : e[i];
    const Doubles pivot = under_way ? chase.pivot : d[i + 1] - chase.shift;
    const Doubles lower = under_way ? d[i + 1] - chase.correction : d[i + 1];

    const Doubles squares = bulge * bulge + pivot * pivot;
    const Doubles inverse = inverse_root(squares + tiny);
    const auto turns = (active ? squares : zero) > tiny * 1e20;
    chase.sine = turns ? bulge * inverse : zero;
    chase.cosine = turns ? pivot * inverse : one;
    const Doubles mixed = (d[i] - lower) * chase.sine + 2 * kept * chase.cosine;
    chase.correction = chase.sine * mixed;
    chase.pivot = chase.cosine * mixed - kept;
    d[i + 1] = lower + chase.correction;
    e[i + 1] = under_way ? squares * inverse : active ? zero : e[i + 1];
    narrow(chase.cosine, half, cosine);
    narrow(chase.sine, half, sine);
  }

  void rotate_vectors(int i, Floats cosine, Floats sine) const {
    Floats* upper = &vectors_[i * n_];
    Floats* lower = upper + n_;
    for (int k = 0, n = n_; k < n; ++k) {
      const Floats x = upper[k];
      const Floats y = lower[k];
      upper[k] = cosine * x - sine * y;
      lower[k] = sine * x + cosine * y;
    }
  }

  // One QL step in the lanes where `top` is still coupled. False if there are none.
  bool step_towards(int top) const {
    Chase chases[2] = {start_chase(0, top), start_chase(1, top)};
    const Doubles bottoms = larger(chases[0].bottom, chases[1].bottom);
    int bottom = top;
    for (int lane = 0; lane < half_lanes; ++lane) {
      bottom = std::max(bottom, static_cast<int>(bottoms[lane]));
    }
    if (bottom == top) return false;

    // The basis lags one rotation behind, so that its arithmetic hides the chase's latency.
    Floats* cosines = reflectors_.data();
    Floats* sines = cosines + n_;
    for (int i = bottom - 1; i >= top; --i) {
      chase_bulge(chases[0], 0, i, cosines[i], sines[i]);
      chase_bulge(chases[1], 1, i, cosines[i], sines[i]);
      if (i + 1 < bottom) rotate_vectors(i + 1, cosines[i + 1], sines[i + 1]);
    }
    rotate_vectors(top, cosines[top], sines[top]);
    for (int half = 0; half < 2; ++half) {
      const Chase& chase = chases[half];
      diagonal(half)[top] -= chase.correction;
      coupling(half)[top] = chase.bottom > top ? chase.pivot : Doubles{};
    }
    return true;
  }

  int n_;
  Doubles trace_[2]{};
  Buffer<Doubles> matrices_;
  Buffer<Doubles> bands_;
  Buffer<Doubles> work_;
  Buffer<Floats> reflectors_;  // a row for each; later, one step's rotations
  Buffer<Floats> vectors_;
};

}  // namespace skelkern::SKELKERN_ISA
