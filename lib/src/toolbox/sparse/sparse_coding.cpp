#include "skelkern/sparse_coding.hpp"

#include "base/parallel.hpp"
#include "tensor/checks.hpp"
#include "tensor/packing.hpp"
#include "toolbox/sparse/dictionary.hpp"

namespace skelkern {
namespace {

arma::fmat checked_columns(std::span<const float> values, std::size_t size, std::string_view what) {
  if (values.empty() || size == 0) fail("{}: there are none", what);
  check_finite(values, what);
  return {values.data(), size, whole_count(values.size(), size, what)};
}

}  // namespace

TensorDictionary learn_dictionary(std::span<const float> tensors, int side,
                                  const DictionaryOptions& options) {
  constexpr int widest = 64;  // the eigenproblems have a side of side²/2
  if (side < 1 || side > widest)
    fail("a side of {}; for sparse coding it may be 1 to {}", side, widest);
  if (options.atoms < 1 || options.atoms > 4096)
    fail<UsageError>("atoms is {}; expected 1 to 4096", options.atoms);
  if (!(options.sparsity >= 0 && options.sparsity <= 100))
    fail<UsageError>("sparsity is {}; expected 0 to 100", options.sparsity);
  if (options.rounds < 0 || options.rounds > 1000)
    fail<UsageError>("rounds is {}; expected 0 to 1000", options.rounds);
  const SerialBlas serial_blas;
  arma::fmat centred = checked_columns(tensors, packed_size(3, side), "the tensors");
  const arma::fvec mean = arma::mean(centred, 1);
  centred.each_col() -= mean;
  const auto [dictionary, lambda] = fitted_dictionary(centred, side, options);
  const arma::fmat atoms = dictionary.atoms();
  return {{mean.begin(), mean.end()}, {atoms.begin(), atoms.end()}, lambda};
}

std::vector<float> sparse_codes(const TensorDictionary& dictionary,
                                std::span<const float> tensors) {
  if (!(dictionary.lambda >= 0)) fail("lambda is {}; expected 0 or more", dictionary.lambda);
  const SerialBlas serial_blas;
  const std::size_t size = dictionary.mean.size();
  arma::fmat centred = checked_columns(tensors, size, "the tensors");
  centred.each_col() -= arma::fvec(dictionary.mean);
  const arma::fmat codes = sparse_codes(checked_columns(dictionary.atoms, size, "the atoms"),
                                        centred, dictionary.lambda);
  return {codes.begin(), codes.end()};
}

}  // namespace skelkern
