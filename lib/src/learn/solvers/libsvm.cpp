#include "learn/solvers/libsvm.hpp"

#include <libsvm/svm.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "base/parallel.hpp"
#include "learn/selection/folds.hpp"

namespace skelkern {
namespace {

// A row is its serial number from 1, its kernel values, and an end mark. Any subset of the rows is
// a problem, so all the machines share one table.
std::vector<svm_node> kernel_table(const arma::mat& kernel) {
  std::vector<svm_node> table;
  table.reserve((kernel.n_rows + 2) * kernel.n_cols);
  for (arma::uword i = 0; i < kernel.n_cols; ++i) {
    table.push_back({0, static_cast<double>(i + 1)});
    for (arma::uword j = 0; j < kernel.n_rows; ++j)
      table.push_back({static_cast<int>(j + 1), kernel.at(j, i)});
    table.push_back({-1, 0});
  }
  return table;
}

struct ReleaseModel {
  void operator()(svm_model* model) const { svm_free_and_destroy_model(&model); }
};

std::unique_ptr<svm_model, ReleaseModel> solved(std::vector<svm_node*>& rows,
                                                std::vector<double>& goals,
                                                svm_parameter parameter) {
  static std::once_flag silenced;
  std::call_once(silenced, [] { svm_set_print_string_function([](const char*) {}); });
  const svm_problem problem{static_cast<int>(rows.size()), goals.data(), rows.data()};
  parameter.kernel_type = PRECOMPUTED;
  parameter.eps = 1e-3;
  parameter.cache_size = 100;  // MB
  return std::unique_ptr<svm_model, ReleaseModel>(svm_train(&problem, &parameter));
}

// Class `positive` against `negative`, or against all others if that is −1. Returns the bias.
double train_machine(std::span<svm_node> table, std::span<const int> labels, int positive,
                     int negative, double c, double* coefficients) {
  std::vector<std::size_t> members;
  std::vector<svm_node*> rows;
  std::vector<double> sides;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] < 0 || (negative >= 0 && labels[i] != positive && labels[i] != negative))
      continue;
    members.push_back(i);
    rows.push_back(&table[i * (labels.size() + 2)]);
    sides.push_back(labels[i] == positive ? 1 : -1);
  }
  if (std::count(sides.begin(), sides.end(), 1) == 0) return -1;
  if (std::count(sides.begin(), sides.end(), -1) == 0) return 1;

  svm_parameter parameter{};
  parameter.svm_type = C_SVC;
  parameter.C = c;
  const auto model = solved(rows, sides, parameter);
  const double sign = model->label[0];  // decisions are positive for libsvm's first label
  for (int i = 0; i < model->l; ++i)
    coefficients[members[model->sv_indices[i] - 1]] = sign * model->sv_coef[0][i];
  return -sign * model->rho[0];
}

}  // namespace

int Machines::outputs() const {
  int classes = 1;
  while (machine_count(strategy, classes) < static_cast<int>(bias.n_elem)) ++classes;
  return classes;
}

std::vector<std::vector<double>> Machines::scores(const arma::mat& kernel) const {
  arma::mat decisions = coefficients.t() * kernel;
  decisions.each_col() += bias;
  const int classes = outputs();
  std::vector<std::vector<double>> scores;
  for (arma::uword clip = 0; clip < decisions.n_cols; ++clip)
    scores.push_back(class_scores(strategy, {decisions.colptr(clip), decisions.n_rows}, classes));
  return scores;
}

Machines train_libsvm(const arma::mat& kernel, std::span<const int> labels, int classes,
                      Strategy strategy, double c, const RunOptions& run) {
  const auto contests = contests_of(strategy, classes);
  auto table = kernel_table(kernel);
  Machines machines{arma::mat(labels.size(), contests.size(), arma::fill::zeros),
                    arma::vec(contests.size()), strategy};
  parallel_for(contests.size(), run, {}, [&](std::size_t m) {
    machines.bias[m] = train_machine(table, labels, contests[m].first, contests[m].second, c,
                                     machines.coefficients.colptr(m));
  });
  return machines;
}

Machines train_regression(const arma::mat& kernel, std::vector<double> goals, double c) {
  auto table = kernel_table(kernel);
  std::vector<svm_node*> rows;
  for (std::size_t i = 0; i < goals.size(); ++i) rows.push_back(&table[i * (goals.size() + 2)]);
  svm_parameter parameter{};
  parameter.svm_type = EPSILON_SVR;
  parameter.C = c;
  parameter.p = regression_tube;
  const auto model = solved(rows, goals, parameter);
  Machines machine{arma::mat(goals.size(), 1, arma::fill::zeros), {-model->rho[0]}};
  for (int i = 0; i < model->l; ++i)
    machine.coefficients[model->sv_indices[i] - 1] = model->sv_coef[0][i];
  return machine;
}

double pairwise_sharpness(const arma::mat& kernel, const TrainingSet& set, double c,
                          const RunOptions& run) {
  const Classes& classes = set.classes();
  const auto held_out = [&](const Places& left_out, const Places& scored) {
    return train_libsvm(kernel, classes.without(left_out), classes.count, Strategy::one_against_one,
                        c, run)
        .scores(kernel.cols(arma::conv_to<arma::uvec>::from(scored)));
  };
  return rehearse(set, held_out).sharpness;
}

}  // namespace skelkern
