#include "tensor/large_square.hpp"

#include <cblas.h>

#include <algorithm>
#include <armadillo>
#include <cmath>

#include "tensor/simd/kernels.hpp"
#include "tensor/spectrum.hpp"

namespace skelkern {
namespace {

// Covers clips resampled to 64 frames. A vector of much larger matrices would outgrow the cache.
constexpr arma::uword largest_in_lanes = 72;

float signed_power(float x, double gamma, double floor) {
  return x == 0 ? 0
                : static_cast<float>(x * std::pow(double{x} * x + floor * floor, (gamma - 1) / 2));
}

// With the samples as columns of V, the smaller of VᵀV and VVᵀ, and then its eigenpairs.
struct SampleSpectrum {
  arma::fmat samples;
  bool dual;
  arma::mat gram;
  arma::fvec values;
  arma::fmat vectors;

  explicit SampleSpectrum(const arma::mat& v)
      : samples(arma::conv_to<arma::fmat>::from(v)),
        dual(v.n_cols < v.n_rows),
        gram(dual ? arma::mat(v.t() * v) : arma::mat(v * v.t())),
        values(gram.n_rows),
        vectors(gram.n_rows, gram.n_rows) {}
};

void solve_spectra(std::vector<SampleSpectrum>& spectra) {
  std::vector<EigenJob> jobs;
  for (auto& spectrum : spectra) {
    if (spectrum.gram.n_rows > largest_in_lanes) {
      const Spectrum<double> solved(spectrum.gram, "the eigenvalues of a second-order descriptor");
      spectrum.values = arma::conv_to<arma::fvec>::from(solved.values);
      spectrum.vectors = arma::conv_to<arma::fmat>::from(solved.vectors);
      continue;
    }
    jobs.push_back({spectrum.gram.memptr(), static_cast<int>(spectrum.gram.n_rows),
                    spectrum.values.memptr(), spectrum.vectors.memptr()});
  }
  std::ranges::sort(jobs, {}, &EigenJob::side);
  chosen_kernels().diagonalise(jobs);
}

// A matrix R with R·Rᵀ the normalised form of the samples' mean square.
arma::fmat normalised_root(SampleSpectrum& spectrum, const Normalisation& normalisation) {
  auto& values = spectrum.values;
  values.clean(1e-13F * values.max());
  auto evened = arma::conv_to<std::vector<float>>::from(values / spectrum.samples.n_cols);
  if (normalisation.custom) {
    normalisation.custom(evened);
  } else {
    for (float& value : evened)
      value = signed_power(value, normalisation.gamma, normalisation.floor);
  }
  for (arma::uword i = 0; i < values.n_elem; ++i) {
    // V·u/√λ is the unit eigenvector that belongs to the Gram matrix's u.
    spectrum.vectors.col(i) *=
        values[i] > 0 ? std::sqrt(evened[i] / (spectrum.dual ? values[i] : 1)) : 0;
  }
  return spectrum.dual ? spectrum.samples * spectrum.vectors : spectrum.vectors;
}

void add_square_of(const arma::fmat& root, double entry_gamma, float weight, float* sum) {
  const int side = static_cast<int>(root.n_rows);
  arma::fmat square(side, side, arma::fill::none);
  cblas_ssyrk(CblasColMajor, CblasLower, CblasNoTrans, side, static_cast<int>(root.n_cols), 1,
              root.memptr(), side, 0, square.memptr(), side);
  const float twice = weight * std::sqrt(2.0F);
  for (int i = 0; i < side; ++i) {
    float* column = square.colptr(i);
    for (int j = i; entry_gamma != 1 && j < side; ++j)
      column[j] = signed_power(column[j], entry_gamma, 0);
    *sum++ += weight * column[i];
    for (int j = i + 1; j < side; ++j) *sum++ += twice * column[j];
  }
}

}  // namespace

void pool_large_squares(int side, const Normalisation& normalisation,
                        std::span<const LargeSquareJob> jobs) {
  std::vector<SampleSpectrum> spectra;
  spectra.reserve(jobs.size());
  for (const auto& job : jobs)
    spectra.emplace_back(arma::mat(job.samples.data(), side, job.samples.size() / side));
  solve_spectra(spectra);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    add_square_of(normalised_root(spectra[i], normalisation), normalisation.entry_gamma,
                  jobs[i].weight, jobs[i].sum);
  }
}

}  // namespace skelkern
