#include "learn/selection/evidence.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "base/places.hpp"

namespace skelkern {
namespace {

using Value = HeldOutLoss::Value;

// How many independent, informative clips the starting weights are worth.
constexpr double prior_clips = 10;
// A part of less weight is not worth computing.
constexpr double least_weight = 0.025;
// A change that saves less than this share of the loss is not made.
constexpr double least_saving = 0.03;

// One subject's clips of one class go wrong together, so they are one piece of evidence: a cell.
class Cells {
 public:
  explicit Cells(const TrainingSet& set) {
    std::map<std::pair<int, int>, arma::uword> numbers;
    for (std::size_t i = 0; i < set.size(); ++i) {
      const std::pair key(set.groups[i], set.target->strata()[i]);
      cell_of_.push_back(numbers.try_emplace(key, numbers.size()).first->second);
    }
    count_ = numbers.size();
  }

  // How many members count as one, by how alike those of a cell are wrong.
  double inflation(const arma::mat& slopes) const {
    const double ratio = arma::accu(arma::square(sums(slopes))) / arma::accu(arma::square(slopes));
    return ratio > 1 ? ratio : 1;
  }

  // By how many standard errors `after` has less loss than `before`.
  double certainty(const Value& before, const Value& after) const {
    const arma::vec gains = before.each - after.each;
    const arma::mat own = sums(gains - arma::mean(gains));
    const double variance = arma::accu(arma::square(own)) * count_ / std::max(count_ - 1.0, 1e-9);
    return arma::accu(gains) / std::sqrt(variance + 1e-18);
  }

 private:
  arma::mat sums(const arma::mat& rows) const {
    arma::mat sums(count_, rows.n_cols, arma::fill::zeros);
    for (arma::uword i = 0; i < rows.n_rows; ++i) sums.row(cell_of_[i]) += rows.row(i);
    return sums;
  }

  std::vector<arma::uword> cell_of_;
  arma::uword count_ = 0;
};

// Kish's effective number of the members that pull on the weights. Those that are safely right do
// not, so two hard clips in a hundred are little evidence.
double informative_members(const arma::mat& slopes) {
  const arma::vec pulls = arma::sum(arma::square(slopes), 1);
  const double count = std::pow(arma::accu(pulls), 2) / arma::dot(pulls, pulls);
  return count > 1 ? count : 1;
}

// Minimises loss / first loss + stiffness·(1 − √w·√prior), which unlike a penalty on log w lets a
// weight reach 0. The roots lie on a sphere; steps along it are Barzilai and Borwein's.
Value descended(const HeldOutLoss& loss, Value best, const arma::vec& prior, double stiffness) {
  const double unit = best.loss;
  const arma::vec anchor = arma::sqrt(prior);
  const auto objective = [&](const Value& at) {
    return at.loss / unit - stiffness * arma::dot(arma::sqrt(at.weights), anchor);
  };
  const auto slope_at = [&](const Value& at) -> arma::vec {
    const arma::vec roots = arma::sqrt(at.weights);
    const arma::vec slope = 2 * at.gradient % roots / unit - stiffness * anchor;
    return slope - arma::dot(slope, roots) * roots;
  };
  constexpr int most_descents = 5;
  constexpr double longest_step = 0.4;
  constexpr double least_promise = 3e-3;
  constexpr double usual_curvature = 0.3;  // of the loss, until the first step has shown it
  double rate = 1 / (stiffness + usual_curvature);
  for (int step = 0; step < most_descents; ++step) {
    const arma::vec roots = arma::sqrt(best.weights);
    const arma::vec slope = slope_at(best);
    if (!(rate * arma::dot(slope, slope) > least_promise)) break;
    rate = std::min(rate, longest_step / arma::norm(slope));
    const arma::vec next = arma::normalise(arma::clamp(roots - rate * slope, 0, 2));
    Value tried = loss.with_gradient(arma::square(next));
    const double curvature = arma::dot(next - roots, slope_at(tried) - slope);
    const double fitted =
        curvature > 0 ? arma::dot(next - roots, next - roots) / curvature : 4 * rate;
    const bool better = objective(tried) < objective(best);
    rate = std::min(fitted, better ? 4 * rate : rate / 2);
    if (better) best = std::move(tried);
  }
  return best;
}

// A small saving must be beyond doubt. A large one, as a few subjects can show it, only likely.
bool is_clear(const Cells& cells, const Value& before, const Value& after) {
  constexpr double large_saving = 0.25;
  constexpr double likely = 1.3;  // standard errors
  constexpr double beyond_doubt = 3;
  const double saving = 1 - after.loss / before.loss;
  return saving > least_saving &&
         cells.certainty(before, after) > (saving > large_saving ? likely : beyond_doubt);
}

// The weights with the optional part that helps most, if any clearly does. It is tried at the share
// that it is offered, and at larger ones for as long as they help.
std::optional<arma::vec> admitted(const HeldOutLoss& loss, const Cells& cells, const Value& now,
                                  const arma::vec& offers) {
  constexpr int most_tried = 3;
  std::optional<Value> best;
  int tried = 0;
  for (const arma::uword part : arma::stable_sort_index(now.gradient % offers).eval()) {
    // The loss is about convex, so its tangent bounds the saving.
    if (-now.gradient[part] * offers[part] < least_saving * now.loss || tried == most_tried) break;
    if (now.weights[part] > 0) continue;
    ++tried;
    double to_beat = now.loss;
    for (const double share : {offers[part], 0.5, 0.85}) {
      arma::vec weights = now.weights * (1 - share);
      weights[part] = share;
      const Value with = loss.at(weights);
      if (with.loss > (1 - least_saving) * to_beat) break;
      to_beat = with.loss;
      if (is_clear(cells, now, with) && (!best || with.loss < best->loss)) best = with;
    }
  }
  return best ? std::optional(best->weights) : std::nullopt;
}

// With few subjects the weights may hardly move, though one part is plainly best by itself: the
// others then tell the subjects apart, and not the classes.
Value or_one_alone(const HeldOutLoss& loss, Value best, const arma::vec& prior) {
  double to_beat = (1 - least_saving) * best.loss;
  for (const arma::uword part : arma::find(prior).eval()) {
    arma::vec weights(prior.n_elem, arma::fill::zeros);
    weights[part] = 1;
    Value alone = loss.at(weights);
    if (!(alone.loss < to_beat)) continue;
    to_beat = alone.loss;
    best = std::move(alone);
  }
  return best;
}

}  // namespace

std::vector<double> weights_by_evidence(const HeldOutLoss& loss, const TrainingSet& set,
                                        const Columns& columns) {
  arma::vec prior(each_of(columns.parts, &Part::weight));
  arma::vec offers(each_of(columns.parts, &Part::offer));
  offers /= offers + arma::accu(prior);
  prior /= arma::accu(prior);

  const Cells cells(set);
  const Value start = loss.with_gradient(prior);
  const double inflation = cells.inflation(start.slopes);
  const double stiffness = prior_clips * inflation / informative_members(start.slopes);
  Value best = descended(loss, start, prior, stiffness);
  constexpr int most_admitted = 2;
  int count = 0;
  for (; count < most_admitted; ++count) {
    const auto weights = admitted(loss, cells, best, offers);
    if (!weights) break;
    const arma::uvec fresh = arma::find(*weights > 0 && prior == 0);
    prior *= 1 - arma::accu((*weights)(fresh));
    prior(fresh) = (*weights)(fresh);
    best = descended(loss, loss.with_gradient(*weights), prior, stiffness);
  }
  constexpr double much_alike = 8;
  if (count == 0 && inflation > much_alike) best = or_one_alone(loss, std::move(best), prior);

  arma::vec weights = best.weights;
  weights.clean(std::min(least_weight, weights.max() / 2));
  return arma::conv_to<std::vector<double>>::from(weights / arma::accu(weights));
}

}  // namespace skelkern
