// One-against-one machines by libsvm. Each is trained on the block of the kernel that its two
// classes span, so the whole kernel is never held.

#include "base/parallel.hpp"
#include "learn/solvers/libsvm.hpp"
#include "learn/solvers/narrow_svm.hpp"

namespace skelkern {
namespace {

using Members = std::vector<std::size_t>;

// A strip of rows is row-major, and so its transpose to Armadillo.
arma::fmat strip_of(const UnitRows& rows, const Members& members, const UnitRows::Strip& strip,
                    std::vector<float>& values) {
  rows.fill(members, strip, values);
  return {values.data(), strip.size, members.size(), false, true};
}

arma::fmat kernel_block(const UnitRows& rows, const Members& a, const Members& b) {
  rows.prefetch(a);
  rows.prefetch(b);
  arma::fmat block(a.size(), b.size(), arma::fill::zeros);
  std::vector<float> a_values;
  std::vector<float> b_values;
  for (const auto& strip : rows.strips()) {
    block += strip_of(rows, a, strip, a_values).t() * strip_of(rows, b, strip, b_values);
  }
  return block;
}

/// Σᵢ coefficientᵢ·rowᵢ
std::vector<float> combination(const UnitRows& rows, const Members& members,
                               const arma::vec& coefficients) {
  const arma::uvec places = arma::find(coefficients);
  const auto factors = arma::conv_to<arma::fvec>::from(coefficients.elem(places));
  Members support;
  for (const auto place : places) support.push_back(members[place]);
  std::vector<float> sum(rows.width());
  std::vector<float> values;
  for (const auto& strip : rows.strips()) {
    const arma::fvec part = strip_of(rows, support, strip, values) * factors;
    std::copy(part.begin(), part.end(), &sum[strip.first]);
  }
  return sum;
}

}  // namespace

void fit_by_pairs(const UnitRows& rows, const Classes& classes, double c, const RunOptions& run,
                  LinearWeights& weights) {
  std::vector<Members> members(classes.count);
  for (std::size_t row = 0; row < rows.size(); ++row) members[classes.labels[row]].push_back(row);
  std::vector<arma::fmat> own(classes.count);
  parallel_for(own.size(), run, "comparing clips",
               [&](std::size_t a) { own[a] = kernel_block(rows, members[a], members[a]); });

  const auto pairs = contests_of(Strategy::one_against_one, classes.count);
  parallel_for(pairs.size(), run, "solving pairs of classes", [&](std::size_t machine) {
    const auto [a, b] = pairs[machine];
    const arma::fmat across = kernel_block(rows, members[a], members[b]);
    const auto kernel = arma::conv_to<arma::mat>::from(
        arma::join_cols(arma::join_rows(own[a], across), arma::join_rows(across.t(), own[b])));
    Members both = members[a];
    both.insert(both.end(), members[b].begin(), members[b].end());
    std::vector<int> sides(members[a].size(), 0);
    sides.resize(both.size(), 1);
    const Machines fitted = train_libsvm(kernel, sides, 2, Strategy::one_against_one, c, run);
    rows.direction(combination(rows, both, fitted.coefficients.col(0)), weights.direction(machine));
    weights.bias.values[machine] = fitted.bias[0];
  });
}

}  // namespace skelkern
