#include "learn/kernels/principal_axes.hpp"

#include "base/fail.hpp"
#include "base/random.hpp"

namespace skelkern {

PrincipalAxes principal_axes(const arma::fmat& samples, std::size_t count) {
  constexpr std::size_t spare = 8;
  constexpr int rounds = 3;
  count = std::min<std::size_t>(count, samples.n_rows);
  arma::fmat basis(samples.n_rows, std::min<std::size_t>(count + spare, samples.n_rows));
  Random random(1);
  basis.imbue([&] { return static_cast<float>(random.uniform(-1, 1)); });
  bool solved = true;
  for (int round = 0; solved && round < rounds; ++round) {
    const arma::fmat along = samples.t() * basis;
    arma::fmat triangle;
    solved = arma::qr_econ(basis, triangle, arma::fmat(samples * along));
  }
  arma::fvec variances;
  arma::fmat turn;
  const arma::fmat along = solved ? arma::fmat(basis.t() * samples) : arma::fmat();
  if (!solved || !arma::eig_sym(variances, turn, arma::fmat(along * along.t())))
    fail("nothing can be learnt: the training data is not finite");
  variances.clamp(0, INFINITY);
  return {basis * arma::fliplr(turn.tail_cols(count)),
          arma::reverse(variances.tail(count)) / static_cast<float>(samples.n_cols)};
}

}  // namespace skelkern
