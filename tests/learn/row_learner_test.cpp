#include "learn/row_learner.hpp"

#include <doctest/doctest.h>

#include <armadillo>

#include "base/places.hpp"
#include "base/random.hpp"
#include "learn/kernels/landmarks.hpp"

namespace skelkern::testing {

TEST_CASE("ridge on landmarks scores as a plain solve does, whole and with each fold left out") {
  constexpr std::size_t count = 90;
  Random random(1);
  Array<float> rows{{count, 4}};
  std::vector<int> labels;
  std::vector<int> groups;
  for (std::size_t i = 0; i < count; ++i) {
    labels.push_back(static_cast<int>(i % 3));
    groups.push_back(static_cast<int>(i % 7));
    for (int c = 0; c < 4; ++c)
      rows.values.push_back(static_cast<float>(random.normal() + (c == labels.back() ? 2 : 0)));
  }
  const RowLearner learner = read_row_learner(Settings::parse("ridge = 0.5", ""));
  Record learnt;
  const TrainingSet set{first_places(count), std::make_shared<Classes>(labels, 3), groups};
  const auto held_out = learner.fit(rows, set, learnt)(rows.values, groups);
  const auto whole = learner.load(learnt, 4, 2)(rows.values);
  REQUIRE(whole.size() == 2 * count);

  const auto kernel = arma::conv_to<arma::mat>::from(
      arma::fmat(Landmarks(rows).kernels(rows.values).data(), count, count));
  for (int fold = 0; fold <= 5; ++fold) {  // the last leaves nothing out
    std::vector<arma::uword> places;
    for (arma::uword i = 0; i < count; ++i) {
      if (groups[i] % 5 != fold) places.push_back(i);
    }
    const arma::uvec kept(places);
    arma::mat goals(kept.n_elem, 3, arma::fill::zeros);
    for (arma::uword i = 0; i < kept.n_elem; ++i) goals(i, labels[kept[i]]) = 1;
    const arma::mat system = kernel(kept, kept) + 0.5 * arma::eye(kept.n_elem, kept.n_elem);
    const arma::mat expected = kernel.cols(kept) * arma::solve(system, goals);
    for (std::size_t at = 0; at < whole.size(); ++at) {
      if (fold < 5 && groups[at / 2] % 5 != fold) continue;
      CHECK((fold < 5 ? held_out : whole)[at] ==
            doctest::Approx(expected(at / 2, at % 2)).epsilon(1e-4));
    }
  }
}

}  // namespace skelkern::testing
