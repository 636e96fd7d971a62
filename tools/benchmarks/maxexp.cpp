// Times spectral MaxExp by repeated squaring, on one thread, beside the same matrix from its
// eigendecomposition and beside the Newton-Schulz square root. `error` is each result's relative
// distance from what the eigendecomposition gives for its function.

#include <benchmark/benchmark.h>

#include <armadillo>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "tensor/spectrum.hpp"
#include "toolbox/descriptors/matrix_powers.hpp"

namespace {

constexpr int eta = 50;
constexpr int newton_schulz_steps = 20;

// Of full rank and unit trace, with eigenvalues that fall off as a descriptor's do.
arma::mat sample_matrix(arma::uword side) {
  skelkern::Random random(1);
  arma::mat root(side, 2 * side);
  for (arma::uword i = 0; i < root.n_elem; ++i) root[i] = random.normal() / (1 + i % side);
  return root * root.t() / arma::dot(root, root);
}

arma::mat through_eigenvalues(const arma::mat& matrix, double (*function)(double)) {
  return skelkern::Spectrum<double>(matrix, "the eigenvalues").mapped(function);
}

arma::mat eigen_maxexp(const arma::mat& matrix) {
  return through_eigenvalues(matrix, [](double value) { return 1 - std::pow(1 - value, eta); });
}

arma::mat eigen_root(const arma::mat& matrix) {
  return through_eigenvalues(matrix, [](double value) { return std::sqrt(value); });
}

arma::mat squaring_maxexp(const arma::mat& matrix) { return skelkern::fast_maxexp(matrix, eta); }

arma::mat newton_schulz_root(const arma::mat& matrix) {
  arma::mat root = matrix;
  arma::mat inverse(arma::size(matrix), arma::fill::eye);
  for (int step = 0; step < newton_schulz_steps; ++step) {
    arma::mat factor = -0.5 * inverse * root;
    factor.diag() += 1.5;
    root = root * factor;
    inverse = factor * inverse;
  }
  return root;
}

using MatrixFunction = arma::mat (*)(const arma::mat&);

void measure(const char* name, MatrixFunction function, MatrixFunction exact) {
  const auto loop = [=](benchmark::State& state) {
    const arma::mat matrix = sample_matrix(state.range(0));
    while (state.KeepRunning()) benchmark::DoNotOptimize(function(matrix).at(0));
    const arma::mat truth = exact(matrix);
    state.counters["error"] =
        arma::norm(function(matrix) - truth, "fro") / arma::norm(truth, "fro");
  };
  auto* timed = benchmark::RegisterBenchmark(name, loop);
  timed->Unit(benchmark::kMicrosecond)->MinTime(0.2)->Arg(21)->Arg(64)->Arg(186)->Arg(512);
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const skelkern::SerialBlas serial_blas;
  measure("MaxExp by squaring", squaring_maxexp, eigen_maxexp);
  measure("MaxExp by eigenvalues", eigen_maxexp, eigen_maxexp);
  measure("Newton-Schulz root", newton_schulz_root, eigen_root);
  benchmark::RunSpecifiedBenchmarks();
}
