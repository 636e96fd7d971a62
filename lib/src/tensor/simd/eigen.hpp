#pragma once

#include "tensor/simd/reflections.hpp"

namespace skelkern::SKELKERN_ISA {

/// Diagonalises a positive semi-definite matrix in every lane: Householder reflections to
/// tridiagonal form, then QL steps with Wilkinson's shift.
///
/// The reflections and rotations are found in the precision of `Real`. That must be double where
/// EPN amplifies eigenvalues sixteen decades down; applying them to the basis in single is enough.
/// A lane that has converged is left untouched, so no lane depends on its neighbours.
template <class Real>
class EigenSolver {
 public:
  explicit EigenSolver(int n)
      : n_(n),
        matrices_(most_parts * n * n),
        bands_(most_parts * 2 * n),
        work_(n),
        reflectors_((n + 1) * n),
        rotations_(2 * n),
        vectors_(n * n) {
    rotations_.clear();
    reflectors_.clear();
  }

  /// Spares the work on a part of the lanes that is empty. Its vectors are then meaningless.
  void use_lanes(int count) { parts_ = count > half_lanes ? most_parts : 1; }
  int parts() const { return parts_; }

  /// To be filled, on and above the diagonal, before each solve().
  Matrix<Real> matrix(int part) const { return {&matrices_[part * n_ * n_], n_}; }

  void solve() {
    for (int part = 0; part < parts_; ++part) tridiagonalise(part);
    const Matrix<Floats> reflectors{reflectors_.data(), n_};
    const int odd = n_ % rows_abreast;
    for (int i = 0; i < n_ - odd; i += rows_abreast)
      multiply_reflectors<rows_abreast>(reflectors, n_, i, vectors());
    for (int i = n_ - odd; i < n_; ++i) multiply_reflectors<1>(reflectors, n_, i, vectors());

    constexpr std::array steps{&EigenSolver::step_towards<1>,
                               &EigenSolver::step_towards<most_parts>};
    constexpr int most_steps = 60;  // convergence is cubic; only NaN would get here
    for (int top = 0; top + 1 < n_; ++top) {
      for (int step = 0; step < most_steps; ++step) {
        if (!(this->*steps[parts_ - 1])(top)) break;
      }
    }
  }

  /// A row for each eigenvector, in no particular order.
  Matrix<Floats> vectors() const { return {vectors_.data(), n_}; }
  Floats value(int index) const {
    Floats value{};
    for (int part = 0; part < parts_; ++part)
      narrow(diagonal(part)[index] * trace_[part], part, value);
    return value;
  }

  /// Zeroes the eigenvectors of the null space. A component along one of them could only be
  /// rounding error, which EPN would amplify.
  void drop_null_space() const {
    for (int index = 0; index < n_; ++index) {
      Floats share{};
      for (int part = 0; part < parts_; ++part) narrow(diagonal(part)[index], part, share);
      const Floats kept = share > static_cast<float>(5 * precision) ? all(1) : Floats{};
      for (int k = 0; k < n_; ++k) vectors_[index * n_ + k] *= kept;
    }
  }

 private:
  static constexpr int most_parts = parts_of<Real>;
  using Number = std::conditional_t<most_parts == 1, float, double>;
  static constexpr Number precision = most_parts == 1 ? 2e-8 : 1e-16;
  static constexpr Number tiny = most_parts == 1 ? 1e-36 : 1e-200;  // keeps 1/√0 finite
  static constexpr Number least_square = tiny * 1e10;               // beside which it is nothing

  Real* diagonal(int part) const { return &bands_[2 * part * n_]; }
  // Entry i couples i and i + 1.
  Real* coupling(int part) const { return diagonal(part) + n_; }

  // From the last column backwards, which leaves the large entries at the bottom, as QL prefers.
  // The bands are scaled to unit trace.
  void tridiagonalise(int part) {
    const auto a = matrix(part);
    Real trace = Real{} + tiny;
    for (int i = 0; i < n_; ++i) trace += a(i, i);
    trace_[part] = trace;
    const Real scale = 1 / trace;

    for (int last = n_ - 1; last > 0; --last) {
      diagonal(part)[last] = a(last, last) * scale;
      // The reflection that takes column `last` onto its lowest entry.
      Real* v = &a(last, 0);
      Real squares{};
      for (int i = 0; i < last; ++i) {
        v[i] = a(i, last);
        squares += v[i] * v[i];
      }
      const Real length = squares * inverse_root(squares + tiny);
      const Real image = v[last - 1] > 0 ? -length : length;
      const Real unit =
          squares > least_square ? inverse_root(squares - image * v[last - 1] + tiny) : Real{};
      v[last - 1] -= image;
      Floats* kept = &reflectors_[last * n_];
      for (int i = 0; i < last; ++i) narrow(v[i] *= unit, part, kept[i]);
      coupling(part)[last - 1] = image * scale;
      reflect_both_sides(a, last, v, work_.data());
    }
    diagonal(part)[0] = a(0, 0) * scale;
    coupling(part)[n_ - 1] = Real{};
  }

  // The state of one part's QL step as the bulge moves up from `bottom`.
  struct Chase {
    Real bottom;  // where the lane's unreduced block ends; `top` if it has converged
    Real shift;
    Real pivot;
    Real sine;
    Real cosine;
    Real correction;
  };

  // Negligible beside the trace, or too small to show in a single-precision basis. A solver in
  // single precision, with one part, may be looser: it is used only where a floor limits what EPN
  // amplifies.
  static auto negligible(const Real* d, const Real* e, int i) {
    constexpr Number of_trace = most_parts == 1 ? 1e-7 : precision;
    constexpr Number of_values = most_parts == 1 ? 1e-5 : 1e-8;
    return magnitude(e[i]) <= of_trace + of_values * magnitude(smaller(d[i], d[i + 1]));
  }

  Chase start_chase(int part, int top) const {
    const Real* d = diagonal(part);
    const Real* e = coupling(part);
    Real bottom = Real{} + static_cast<Number>(n_ - 1);
    for (int i = n_ - 2; i >= top; --i)
      bottom = negligible(d, e, i) ? Real{} + static_cast<Number>(i) : bottom;
    const Real gap = (d[top + 1] - d[top]) * 0.5F;
    const Real squares = gap * gap + e[top] * e[top] + tiny;
    const Real radius = squares * inverse_root(squares);
    const Real shift = d[top] - e[top] * e[top] / (gap < 0 ? gap - radius : gap + radius);
    return {bottom, shift, Real{}, Real{}, Real{}, Real{}};
  }

  // Finds the rotation of i and i + 1, and applies it to the bands.
  [[gnu::always_inline]] void chase_bulge(Chase& chase, int part, int i, Floats& cosine,
                                          Floats& sine) const {
    Real* d = diagonal(part);
    Real* e = coupling(part);
    const Real zero{};
    const Real one = zero + 1;
    const auto active = chase.bottom > static_cast<Number>(i);
    const auto under_way = chase.bottom > static_cast<Number>(i + 1);
    const Real bulge = under_way ? chase.sine * e[i] : e[i];
    const Real kept = under_way ? chase.cosine * e[i] : e[i];
    const Real pivot = under_way ? chase.pivot : d[i + 1] - chase.shift;
    const Real lower = under_way ? d[i + 1] - chase.correction : d[i + 1];

    const Real squares = bulge * bulge + pivot * pivot;
    const Real inverse = inverse_root(squares + tiny);
    const auto turns = (active ? squares : zero) > least_square;
    chase.sine = turns ? bulge * inverse : zero;
    chase.cosine = turns ? pivot * inverse : one;
    const Real mixed = (d[i] - lower) * chase.sine + 2 * kept * chase.cosine;
    chase.correction = chase.sine * mixed;
    chase.pivot = chase.cosine * mixed - kept;
    d[i + 1] = lower + chase.correction;
    e[i + 1] = under_way ? squares * inverse : active ? zero : e[i + 1];
    narrow(chase.cosine, part, cosine);
    narrow(chase.sine, part, sine);
  }

  void rotate_vectors(int i, Floats cosine, Floats sine) const {
    Floats* upper = &vectors_[i * n_];
    Floats* lower = upper + n_;
#pragma GCC unroll 3
    for (int k = 0, n = n_; k < n; ++k) {
      const Floats x = in_register(upper[k]);
      const Floats y = in_register(lower[k]);
      upper[k] = cosine * x - sine * y;
      lower[k] = sine * x + cosine * y;
    }
  }

  // One QL step in the lanes where `top` is still coupled. False if there are none.
  template <int Parts>
  bool step_towards(int top) const {
    Chase chases[Parts];
    Real bottoms{};
#pragma GCC unroll 2
    for (int part = 0; part < Parts; ++part) {
      chases[part] = start_chase(part, top);
      bottoms = larger(bottoms, chases[part].bottom);
    }
    int bottom = top;
    for (int lane = 0; lane < lanes / most_parts; ++lane)
      bottom = std::max(bottom, static_cast<int>(bottoms[lane]));
    if (bottom == top) return false;

    // The basis lags one rotation behind, so that its arithmetic hides the chase's latency.
    Floats* cosines = rotations_.data();
    Floats* sines = cosines + n_;
    for (int i = bottom - 1; i >= top; --i) {
#pragma GCC unroll 2
      for (int part = 0; part < Parts; ++part)
        chase_bulge(chases[part], part, i, cosines[i], sines[i]);
      if (i + 1 < bottom) rotate_vectors(i + 1, cosines[i + 1], sines[i + 1]);
    }
    rotate_vectors(top, cosines[top], sines[top]);
#pragma GCC unroll 2
    for (int part = 0; part < Parts; ++part) {
      const Chase& chase = chases[part];
      diagonal(part)[top] -= chase.correction;
      coupling(part)[top] = chase.bottom > static_cast<Number>(top) ? chase.pivot : Real{};
    }
    return true;
  }

  int n_;
  int parts_ = most_parts;
  Real trace_[most_parts]{};
  Buffer<Real> matrices_;
  Buffer<Real> bands_;
  Buffer<Real> work_;
  Buffer<Floats> reflectors_;  // a row for each
  Buffer<Floats> rotations_;   // one step's cosines, then its sines
  Buffer<Floats> vectors_;
};

}  // namespace skelkern::SKELKERN_ISA
