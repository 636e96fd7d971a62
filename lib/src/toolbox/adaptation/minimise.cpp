#include "toolbox/adaptation/minimise.hpp"

#include <cblas.h>

#include <deque>

namespace skelkern {
namespace {

using Doubles = std::vector<double>;

double inner(const Doubles& a, const Doubles& b) {
  return cblas_ddot(static_cast<int>(a.size()), a.data(), 1, b.data(), 1);
}

Doubles plus(Doubles a, double factor, const Doubles& b) {
  cblas_daxpy(static_cast<int>(a.size()), factor, b.data(), 1, a.data(), 1);
  return a;
}

// A past step, and what it did to the gradient.
struct Secant {
  Doubles step{};
  Doubles change{};
  double curvature = 0;
};

// The gradient times the inverse of the Hessian that the history, newest first, implies.
Doubles newton_step(Doubles v, const std::deque<Secant>& history) {
  if (history.empty()) return v;
  Doubles shares;
  for (const auto& past : history) {
    shares.push_back(inner(past.step, v) / past.curvature);
    v = plus(std::move(v), -shares.back(), past.change);
  }
  const double scale = history[0].curvature / inner(history[0].change, history[0].change);
  for (double& entry : v) entry *= scale;
  for (std::size_t i = history.size(); i-- > 0;) {
    const double back = inner(history[i].change, v) / history[i].curvature;
    v = plus(std::move(v), shares[i] - back, history[i].step);
  }
  return v;
}

}  // namespace

std::vector<double> minimise(const Objective& objective, std::vector<double> x, int steps) {
  constexpr std::size_t memory = 8;
  Doubles gradient(x.size());
  double value = objective(x, gradient);
  std::deque<Secant> history;
  for (int step = 0; step < steps; ++step) {
    const Doubles ascent = newton_step(gradient, history);
    const double promise = inner(ascent, gradient);
    if (promise < 1e-12) break;
    Doubles next;
    Doubles next_gradient(x.size());
    double next_value = value;
    bool falls = false;
    for (double length = 1; !falls && length > 1e-9; length /= 2) {
      next = plus(x, -length, ascent);
      next_value = objective(next, next_gradient);
      falls = next_value <= value - 1e-4 * length * promise;
    }
    if (!falls) break;
    Secant secant{plus(next, -1, x), plus(next_gradient, -1, gradient)};
    secant.curvature = inner(secant.step, secant.change);
    // Where the objective bends down, the old curvature would hold every later step short.
    secant.curvature > 1e-14 ? history.push_front(std::move(secant)) : history.clear();
    if (history.size() > memory) history.pop_back();
    x = std::move(next);
    gradient = std::move(next_gradient);
    value = next_value;
  }
  return x;
}

}  // namespace skelkern
