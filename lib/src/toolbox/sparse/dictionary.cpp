#include "toolbox/sparse/dictionary.hpp"

#include <numeric>

#include "base/random.hpp"
#include "tensor/packing.hpp"
#include "tensor/spectrum.hpp"
#include "toolbox/sparse/cp.hpp"

namespace skelkern {
namespace {

// With the strongest first.
Spectrum<float> components_of(const arma::fmat& moments) {
  Spectrum<float> components(moments, "the eigenvalues of a dictionary");
  components.values = arma::flipud(components.values);
  components.vectors = arma::fliplr(components.vectors);
  return components;
}

arma::fmat joint_basis(const arma::fmat& tensors, const Unpacker& cube, int side) {
  arma::fmat unfolded(side, side * side);
  arma::fmat moments(side, side, arma::fill::zeros);
  for (arma::uword n = 0; n < tensors.n_cols; ++n) {
    cube.unpack(tensors.colptr(n), unfolded.memptr());
    moments += unfolded * unfolded.t();
  }
  return components_of(moments).vectors;
}

arma::fmat cores_in(const arma::fmat& basis, const arma::fmat& tensors, const Unpacker& cube) {
  const arma::uword side = basis.n_rows;
  arma::fmat cores(tensors.n_rows, tensors.n_cols);
  arma::fmat unfolded(side, side * side);
  arma::fmat turned;
  for (arma::uword n = 0; n < tensors.n_cols; ++n) {
    cube.unpack(tensors.colptr(n), unfolded.memptr());
    for (int mode = 0; mode < 3; ++mode) {
      turned = unfolded.t() * basis;  // turns the first mode, and makes it the last
      std::copy(turned.begin(), turned.end(), unfolded.begin());
    }
    cube.pack(unfolded.memptr(), cores.colptr(n));
  }
  return cores;
}

// With the codes held, the best orthonormal atoms solve a Procrustes problem.
arma::fmat refined(arma::fmat atoms, const arma::fmat& samples, float lambda, int rounds) {
  arma::fmat left;
  arma::fmat right;
  arma::fvec values;
  for (int round = 0; round < rounds && lambda > 0; ++round) {
    const arma::fmat pull = samples * sparse_codes(atoms, samples, lambda).t();
    if (!arma::svd_econ(left, values, right, pull)) break;
    atoms = left * right.t();
  }
  return atoms;
}

// The B for which sym(B⊗eⱼ) has `run` as its packed entries (j, k, l), j ≤ k ≤ l, and no others.
arma::fmat matrix_of_run(const float* run, int j, int side) {
  arma::fmat matrix(side, side, arma::fill::zeros);
  for (int k = j; k < side; ++k) {
    for (int l = k; l < side; ++l) {
      const float copies = k == l ? (k == j ? 1 : 3) : (k == j ? 3 : 6);
      matrix(k, l) = matrix(l, k) = *run++ * std::sqrt(copies) / (k == l ? 1 : 2);
    }
  }
  return matrix;
}

// How many of the `atoms` strongest components each run has.
std::vector<int> shares_of(const std::vector<Spectrum<float>>& runs, int atoms) {
  std::vector<std::pair<float, std::size_t>> all;
  for (std::size_t j = 0; j < runs.size(); ++j) {
    for (const float energy : runs[j].values) all.emplace_back(-energy, j);
  }
  std::sort(all.begin(), all.end());
  std::vector<int> shares(runs.size());
  for (int k = 0; k < atoms; ++k) ++shares[all[k].second];
  return shares;
}

// A dictionary is learnt from at most this many tensors, and from fewer if they are large.
arma::fmat some_tensors(const arma::fmat& tensors) {
  std::vector<arma::uword> places(tensors.n_cols);
  std::iota(places.begin(), places.end(), 0);
  Random(1).shuffle(places);
  places.resize(std::min<std::size_t>({places.size(), 2000, (1U << 24) / tensors.n_rows + 1}));
  return tensors.cols(arma::uvec(places));
}

}  // namespace

arma::fmat Dictionary::atoms() const {
  const int side = static_cast<int>(vectors.n_rows);
  const Unpacker square(2, side);
  const Unpacker cube(3, side);
  arma::fmat packed(packed_size(3, side), vectors.n_cols);
  arma::fvec matrix(side * side);
  for (arma::uword k = 0; k < vectors.n_cols; ++k) {
    square.unpack(matrices.colptr(k), matrix.memptr());
    const arma::fmat full = matrix * vectors.col(k).t();
    cube.pack(full.memptr(), packed.colptr(k));
  }
  const arma::fmat products = packed.t() * packed;
  if (arma::norm(products - arma::eye<arma::fmat>(arma::size(products)), "fro") < 0.01F) {
    return packed;
  }
  const auto overlap = components_of(products);
  return packed * overlap.mapped([least = 1e-5F * overlap.values[0]](float energy) {
    return energy > least ? 1 / std::sqrt(energy) : 0;
  });
}

Dictionary orthogonal_dictionary(const arma::fmat& tensors, int side, int atoms, float lambda,
                                 int rounds) {
  const Unpacker square(2, side);
  const Unpacker cube(3, side);
  const arma::fmat basis = joint_basis(tensors, cube, side);
  const arma::fmat cores = cores_in(basis, tensors, cube);
  const auto run_of = [&](int j) -> arma::fmat {
    return cores.rows(packed_index(side, j, j, j), packed_index(side, j, side - 1, side - 1));
  };
  std::vector<Spectrum<float>> runs;
  for (int j = 0; j < side; ++j) {
    const arma::fmat run = run_of(j);
    runs.push_back(components_of(run * run.t()));
  }
  const auto shares = shares_of(runs, atoms);
  Dictionary dictionary{arma::fmat(packed_size(2, side), atoms), arma::fmat(side, atoms)};
  for (int j = 0, atom = 0; j < side; ++j) {
    if (shares[j] == 0) continue;
    const arma::fmat own = refined(runs[j].vectors.head_cols(shares[j]), run_of(j), lambda, rounds);
    for (int k = 0; k < shares[j]; ++k, ++atom) {
      const arma::fmat half_turned = basis * matrix_of_run(own.colptr(k), j, side);
      const arma::fmat matrix = half_turned * basis.t();
      square.pack(matrix.memptr(), dictionary.matrices.colptr(atom));
      dictionary.vectors.col(atom) = basis.col(j);
    }
  }
  return dictionary;
}

Dictionary cp_dictionary(const arma::fmat& tensors, int side, int atoms, int rounds) {
  const Unpacker square(2, side);
  const Unpacker cube(3, side);
  const int rows = static_cast<int>(packed_size(2, side));
  arma::fmat slices(rows * side, tensors.n_cols);
  arma::fmat full(side * side, side);
  for (arma::uword n = 0; n < tensors.n_cols; ++n) {
    cube.unpack(tensors.colptr(n), full.memptr());
    for (int k = 0; k < side; ++k) square.pack(full.colptr(k), &slices(k * rows, n));
  }
  const CpFactors factors = cp_decomposition(slices, rows, atoms, rounds);
  return {factors.a, factors.b};
}

std::pair<Dictionary, float> fitted_dictionary(const arma::fmat& tensors, int side,
                                               const DictionaryOptions& options) {
  const arma::fmat some = some_tensors(tensors);
  const float lambda = 2 * options.sparsity * std::sqrt(arma::dot(some, some) / some.n_elem);
  const int count = static_cast<int>(std::min<std::size_t>(options.atoms, tensors.n_rows));
  return {options.cp ? cp_dictionary(some, side, count, options.rounds)
                     : orthogonal_dictionary(some, side, count, lambda, options.rounds),
          lambda};
}

arma::fmat sparse_codes(const arma::fmat& atoms, const arma::fmat& tensors, float lambda) {
  arma::fmat codes = atoms.t() * tensors;
  for (float& code : codes) code -= std::clamp(code, -lambda / 2, lambda / 2);
  return codes;
}

}  // namespace skelkern
