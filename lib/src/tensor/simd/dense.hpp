#pragma once

#include "tensor/simd/eigen.hpp"
#include "tensor/simd/multiply.hpp"
#include "tensor/simd/normalise.hpp"

namespace skelkern::SKELKERN_ISA {

/// EPN of a dense third-order tensor in every lane, with a basis for each mode.
class DenseNormaliser {
 public:
  explicit DenseNormaliser(std::array<int, 3> shape)
      : shape_(shape),
        size_(shape[0] * shape[1] * shape[2]),
        solvers_{Solver(shape[0]), Solver(shape[1]), Solver(shape[2])},
        other_(size_),
        wide_(size_) {}

  void normalise(const Normalisation& normalisation, Floats* tensor) {
    if (needs_basis(normalisation)) {
      find_bases(tensor);
      change_bases(tensor, other_.data(), false);
      even_out(normalisation, other_.data(), size_);
      change_bases(other_.data(), tensor, true);
    }
    even_out_entries(normalisation, tensor, size_);
  }

 private:
  using Solver = EigenSolver<Doubles>;

  void find_bases(const Floats* tensor) {
    const auto [a, b, c] = shape_;
    for (int half = 0; half < 2; ++half) {
      for (int i = 0; i < size_; ++i) wide_[i] = widen(tensor[i], half);
      const Matrix<Doubles> first{wide_.data(), b * c};
      const Matrix<Doubles> third{wide_.data(), 1, c};
      multiply(solvers_[0].matrix(half), first, first, {a, a, b * c, true});
      multiply(solvers_[2].matrix(half), third, third, {c, c, a * b, true});
      for (int k = 0; k < c; ++k) {
        const Matrix<Doubles> second{&wide_[k], c, b * c};
        multiply(solvers_[1].matrix(half), second, second, {b, b, a, true, k > 0});
      }
    }
    for (auto& solver : solvers_) solver.solve();
  }

  // Each product moves the leading mode to the end, so three restore the order. Overwrites `from`.
  void change_bases(Floats* from, Floats* to, bool back) const {
    for (int mode = 0; mode < 3; ++mode) {
      const int side = shape_[mode];
      const int rest = size_ / side;
      const auto basis = solvers_[mode].vectors();
      multiply<Floats>({to, side}, {from, 1, rest}, back ? basis.transposed() : basis,
                       {rest, side, side});
      Floats* const done = to;
      to = from;
      from = done;
    }
  }

  std::array<int, 3> shape_;
  int size_;
  Solver solvers_[3];
  Buffer<Floats> other_;
  Buffer<Doubles> wide_;
};

}  // namespace skelkern::SKELKERN_ISA
