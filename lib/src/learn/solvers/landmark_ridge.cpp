// Kernel ridge regression on landmarks (Nyström's method), so that its cost is linear in the rows.
// A first, small fit finds the directions that its scores change along; the real one measures
// distance in those (Radhakrishnan and others' recursive feature machine).

#include <optional>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "learn/kernels/landmarks.hpp"
#include "learn/kernels/principal_axes.hpp"
#include "learn/row_learner.hpp"

namespace skelkern {
namespace {

constexpr std::size_t rows_a_landmark = 16;

// Of the features F and the goals Y of some rows.
struct NormalEquations {
  arma::mat left;   // F·Fᵀ
  arma::mat right;  // F·Yᵀ

  NormalEquations(const Landmarks& landmarks, const LabelledRows& data, const arma::uvec& members)
      : left(landmarks.size(), landmarks.size()), right(landmarks.size(), data.outputs) {
    constexpr arma::uword batch = 1024;
    const arma::fmat rows = as_columns(data.rows.values, data.rows.shape[1]);
    const std::size_t each = data.lit.shape[1];
    for (arma::uword first = 0; first < members.size(); first += batch) {
      const arma::uvec some = members.subvec(first, std::min(first + batch, members.size()) - 1);
      const arma::fmat features = landmarks.features(rows.cols(some));
      left += arma::conv_to<arma::mat>::from(arma::fmat(features * features.t()));
      for (arma::uword i = 0; i < some.size(); ++i) {
        for (const int output : std::span(data.lit.values).subspan(some[i] * each, each)) {
          if (output >= 0) right.col(output) += arma::conv_to<arma::vec>::from(features.col(i));
        }
      }
    }
  }
};

// outputs × features. Between landmarks that are nearly alike, rounding can leave `left`
// indefinite.
arma::fmat ridge_weights(arma::mat left, const arma::mat& right) {
  arma::mat root;
  for (double more = 1e-4; left.diag() += more, !arma::chol(root, left); more *= 10) {
    if (more > 1e6) fail("nothing can be learnt: the kernel of the training data is not finite");
  }
  const arma::mat half = arma::solve(arma::trimatl(root.t()), right, arma::solve_opts::fast);
  return arma::conv_to<arma::fmat>::from(
      arma::mat(arma::solve(arma::trimatu(root), half, arma::solve_opts::fast)).t());
}

RowScorer ridge_scorer(std::shared_ptr<const Landmarks> landmarks, arma::fmat weights) {
  return [landmarks = std::move(landmarks),
          weights = std::move(weights)](std::span<const float> rows) {
    const arma::fmat scores =
        weights * landmarks->features(as_columns(rows, landmarks->metric().n_cols));
    return std::vector<float>(scores.begin(), scores.end());
  };
}

// About the root of the mean outer product of a small fit's gradients.
arma::fmat learnt_metric(const LabelledRows& data, std::size_t landmarks, double penalty) {
  constexpr std::size_t first_axes = 160;
  constexpr std::size_t last_axes = 112;
  constexpr arma::uword probes = 2000;
  const arma::fmat rows = as_columns(data.rows.values, data.rows.shape[1]);
  arma::fmat some = rows.head_cols(std::min<arma::uword>(2 * landmarks, rows.n_cols));
  some.each_col() -= arma::mean(some, 1);
  const Landmarks first(rows.head_cols(landmarks / 2 + 1),
                        principal_axes(some, first_axes).axes.t());
  const NormalEquations sums(first, data, arma::regspace<arma::uvec>(0, rows.n_cols / 3));
  const arma::fmat weights = ridge_weights(sums.left + penalty * first.penalty(), sums.right);

  // A random mix of the outputs has, on average, the outer product of all of them.
  Random random(1);
  arma::fmat mixes(data.outputs, std::min(probes, rows.n_cols));
  mixes.imbue([&] { return random.below(2) == 0 ? 1.0F : -1.0F; });
  const auto [axes, variances] =
      principal_axes(first.gradients(rows.tail_cols(mixes.n_cols), weights.t() * mixes), last_axes);
  return arma::diagmat(arma::pow(variances / (variances[0] + 1e-20F) + 1e-6F, 0.4F)) * axes.t() *
         first.metric();
}

RowFit fit_ridge(double penalty, std::size_t most, const LabelledRows& data,
                 const RunOptions& run) {
  const SerialBlas serial_blas;
  const arma::fmat rows = as_columns(data.rows.values, data.rows.shape[1]);
  const std::size_t count =
      std::min<std::size_t>({most, rows.n_cols / rows_a_landmark + 200, rows.n_cols - 1});
  const auto landmarks =
      std::make_shared<const Landmarks>(rows.head_cols(count), learnt_metric(data, count, penalty));

  const auto folds = arma::conv_to<arma::ivec>::from(data.folds);
  std::vector<std::optional<NormalEquations>> sums(folds.max() + 1);
  parallel_for(sums.size(), run, "learning moments", [&](std::size_t fold) {
    sums[fold].emplace(*landmarks, data, arma::find(folds == static_cast<arma::sword>(fold)));
  });
  arma::mat left = penalty * landmarks->penalty();
  arma::mat right(left.n_rows, data.outputs);
  for (const auto& own : sums) {
    left += own->left;
    right += own->right;
  }
  RowFit fit{.without = std::vector<RowScorer>(sums.size())};
  parallel_for(sums.size() + 1, run, "holding out folds", [&](std::size_t fold) {
    if (fold == sums.size()) return fit.learnt.put("weights", as_array(ridge_weights(left, right)));
    fit.without[fold] =
        ridge_scorer(landmarks, ridge_weights(left - sums[fold]->left, right - sums[fold]->right));
  });
  landmarks->save(fit.learnt);
  return fit;
}

RowScorer load_ridge(const Record& learnt, std::size_t width, std::size_t outputs) {
  const auto landmarks = std::make_shared<const Landmarks>(learnt, width);
  const auto& weights = learnt.array<float>("weights", {landmarks->size(), outputs}).values;
  return ridge_scorer(landmarks, arma::fmat(weights.data(), outputs, landmarks->size()));
}

}  // namespace

RowLearner read_landmark_ridge(const Settings& settings) {
  const double penalty = settings.number("ridge", 0.03, {0.001, 1e6});
  const std::size_t most = settings.integer("most-landmarks", 1600, {100, 10'000});
  const auto most_rows = [most](std::size_t width, std::size_t bytes) {
    constexpr std::size_t pair_bytes = 12 * sizeof(double);  // each fold's sums, and their solving
    std::size_t count = most;
    while (count > 100 &&
           count * (rows_a_landmark * width * sizeof(float) + count * pair_bytes) > bytes)
      count -= count / 8;
    return count * rows_a_landmark;
  };
  return {most_rows, std::bind_front(fit_ridge, penalty, most), load_ridge};
}

}  // namespace skelkern
