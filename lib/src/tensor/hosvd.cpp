#include <armadillo>

#include "base/parallel.hpp"
#include "skelkern/tensor.hpp"
#include "tensor/checks.hpp"

namespace skelkern {
namespace {

// In row-major order a tensor is also the column-major matrix (other modes) × (first mode).
arma::mat by_first_mode(const DenseTensor& tensor) {
  return {tensor.values.data(), tensor.values.size() / tensor.shape[0], tensor.shape[0]};
}

// Multiplies the first mode by `matrix` and makes it the last. After every mode has had its turn,
// they are in their old order.
DenseTensor with_first_mode_last(const DenseTensor& tensor, const arma::mat& matrix) {
  const arma::mat product = matrix * by_first_mode(tensor).t();
  DenseTensor turned{{tensor.shape.begin() + 1, tensor.shape.end()},
                     {product.begin(), product.end()}};
  turned.shape.push_back(matrix.n_rows);
  return turned;
}

void check_tensor(const DenseTensor& tensor) {
  if (tensor.shape.size() < 2)
    fail("a tensor of order {}; expected 2 or more", tensor.shape.size());
  double size = 1;
  for (const std::size_t length : tensor.shape) size *= static_cast<double>(length);
  if (size == 0 || size > 0x1p30) fail("a tensor of {} values; expected 1 to 2³⁰", size);
  if (size != static_cast<double>(tensor.values.size()))
    fail("a tensor has {} values, but its shape gives {}", tensor.values.size(), size);
  check_finite(tensor.values, "the tensor");
}

}  // namespace

// Turning one mode leaves the singular vectors of the others as they were.
Hosvd hosvd(const DenseTensor& tensor) {
  check_tensor(tensor);
  const SerialBlas serial_blas;
  Hosvd found{tensor};
  arma::mat others;
  for (std::size_t mode = 0; mode < tensor.shape.size(); ++mode) {
    arma::mat own;
    arma::vec values;
    if (mode == 1 && tensor.shape.size() == 2) {
      own = others;  // or the core would not be diagonal where singular values repeat
    } else if (!arma::svd_econ(others, values, own, by_first_mode(found.core))) {
      fail("the HOSVD did not converge");
    }
    const arma::mat rows = own.t();
    found.core = with_first_mode_last(found.core, rows);
    found.factors.push_back({{own.n_rows, own.n_cols}, {rows.begin(), rows.end()}});
  }
  return found;
}

DenseTensor spectrum_normalised(const DenseTensor& tensor, const PowerNorm& power) {
  constexpr double rounding = 1e-13;
  power.check();
  auto [core, factors] = hosvd(tensor);
  arma::vec entries(core.values.data(), core.values.size(), false, true);
  entries.clean(rounding * arma::abs(entries).max());
  auto spectrum = arma::conv_to<std::vector<float>>::from(entries);
  power.apply_to_spectrum(spectrum);
  check_finite(spectrum, "the tensor's core, in single precision");
  std::ranges::copy(spectrum, core.values.begin());
  const SerialBlas serial_blas;
  for (const DenseTensor& factor : factors)
    core = with_first_mode_last(core, by_first_mode(factor).t());
  return core;
}

}  // namespace skelkern
