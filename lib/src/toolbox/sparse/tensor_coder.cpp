#include "toolbox/sparse/tensor_coder.hpp"

#include <numeric>

#include "base/fail.hpp"
#include "tensor/packing.hpp"
#include "toolbox/sparse/dictionary.hpp"

namespace skelkern {

// What is coded: a tensor plus or minus its twin's mirror image. A mirror keeps or negates such a
// sum, and so does the same to its codes.
struct TensorHalf {
  std::size_t first = 0;
  int parity = 1;
  float scale = 1;
};

namespace {

bool has_cubes(const Part& part) { return !part.tensors.empty() && part.tensors[0].order == 3; }

std::vector<TensorHalf> tensor_halves(const Part& part, const MirrorMap& mirror) {
  const std::size_t size = part.size / part.tensors.size();
  std::vector<TensorHalf> halves;
  for (const auto& tensor : part.tensors) {
    if (mirror.empty()) halves.push_back({tensor.first});
    if (mirror.empty() || mirror.twin[tensor.first] < tensor.first) continue;
    const bool own_twin = mirror.twin[tensor.first] < tensor.first + size;
    for (const int parity : {1, -1})
      halves.push_back({tensor.first, parity, own_twin ? 0.5F : std::sqrt(0.5F)});
  }
  return halves;
}

Array<float> stored_columns(const arma::fmat& matrix) {
  return {{matrix.n_cols, matrix.n_rows}, {matrix.begin(), matrix.end()}};
}

arma::fmat loaded_columns(const Array<float>& array) {
  return {array.values.data(), array.shape[1], array.shape[0]};
}

}  // namespace

struct TensorCoder::PartCoder {
  int side;
  std::vector<TensorHalf> halves;
  arma::fmat means;  // a column for each half; 0 for the odd ones, which must stay odd
  Dictionary dictionary;
  arma::fmat atoms;
  float lambda = 0;
  std::vector<int> kept;  // places in atoms × halves

  PartCoder(const Part& part, const MirrorMap& mirror)
      : side(part.tensors[0].side),
        halves(tensor_halves(part, mirror)),
        means(packed_size(3, side), halves.size(), arma::fill::zeros) {}

  // Fills a column for each half.
  void split(const float* row, const MirrorMap& mirror, float* out) const {
    const float* mean = means.memptr();
    for (const auto& half : halves) {
      for (std::size_t i = half.first; i < half.first + means.n_rows; ++i) {
        const float twin = mirror.empty() ? 0 : half.parity * mirror.sign[i] * row[mirror.twin[i]];
        *out++ = half.scale * (row[i] + twin) - *mean++;
      }
    }
  }

  // Takes the output of split() for each training row, a column each.
  void fit(arma::fmat& rows, std::size_t most_codes, const CoderSettings& settings) {
    std::ranges::copy(arma::fvec(arma::mean(rows, 1)), means.begin());
    for (std::size_t h = 0; h < halves.size(); ++h) {
      if (halves[h].parity < 0) means.col(h).zeros();
    }
    rows.each_col() -= arma::fvec(means.memptr(), means.n_elem);
    const arma::fmat tensors(rows.memptr(), means.n_rows, rows.n_elem / means.n_rows, false, true);
    std::tie(dictionary, lambda) = fitted_dictionary(tensors, side, settings.dictionary);
    atoms = dictionary.atoms();

    const arma::fmat codes = sparse_codes(atoms, tensors, lambda);
    std::vector<double> energies(atoms.n_cols * halves.size());
    for (std::size_t i = 0; i < codes.n_elem; ++i)
      energies[i % energies.size()] += codes[i] * codes[i];
    kept.resize(energies.size());
    std::iota(kept.begin(), kept.end(), 0);
    std::ranges::stable_sort(kept, [&](int a, int b) { return energies[a] > energies[b]; });
    kept.resize(std::clamp<std::size_t>(most_codes, 1, kept.size()));
    std::ranges::sort(kept);
  }

  void load(const Record& record) {
    const auto& vectors = record.array<float>("vectors", {Record::any, std::size_t(side)});
    const std::size_t count = vectors.shape[0];
    if (count == 0 || count > std::min<std::size_t>(means.n_rows, 4096))
      fail("its dictionary has {} atoms", count);
    dictionary = {loaded_columns(record.array<float>("matrices", {count, packed_size(2, side)})),
                  loaded_columns(vectors)};
    means = loaded_columns(record.array<float>("means", {halves.size(), means.n_rows}));
    lambda = static_cast<float>(record.number("lambda"));
    kept = record.array<int>("kept", {Record::any}).values;
    const auto outside = [&](std::size_t place) { return place >= count * halves.size(); };
    if (lambda < 0 || kept.empty() || std::ranges::any_of(kept, outside))
      fail("`lambda` or `kept` does not suit its dictionary");
    atoms = dictionary.atoms();
  }
};

TensorCoder::TensorCoder(const Features& features, std::span<const std::size_t> rows,
                         ColumnsPtr columns, const CoderSettings& settings)
    : columns_(std::move(columns)) {
  if (std::ranges::none_of(columns_->parts, has_cubes))
    fail<UsageError>("sparse coding needs third-order tensors, such as sck's with order = 3");
  std::vector<float> scratch;
  add_parts([&](const Part& part, PartCoder& coder) {
    arma::fmat halves(coder.means.n_elem, rows.size(), arma::fill::none);
    for (std::size_t i = 0; i < rows.size(); ++i)
      coder.split(features.row(rows[i], scratch).data(), columns_->mirror, halves.colptr(i));
    coder.fit(halves, static_cast<std::size_t>(part.size / settings.ratio), settings);
  });
}

TensorCoder::TensorCoder(const Record& record, ColumnsPtr columns) : columns_(std::move(columns)) {
  add_parts([&](const Part&, PartCoder& coder) {
    coder.load(record.group(std::to_string(parts_.size())));
  });
}

void TensorCoder::add_parts(const std::function<void(const Part&, PartCoder&)>& prepare) {
  const MirrorMap& mirror = columns_->mirror;
  Columns coded;
  for (const Part& part : columns_->parts) {
    const auto coder = has_cubes(part) ? std::make_shared<PartCoder>(part, mirror) : nullptr;
    if (coder) prepare(part, *coder);
    parts_.push_back(coder);
    const std::size_t first = coded.size();
    const std::size_t size = coder ? coder->kept.size() : part.size;
    coded.parts.push_back({part.name, first, size, part.weight, {}, part.offer});
    for (std::size_t i = 0; !mirror.empty() && i < size; ++i) {
      if (coder) {
        coded.mirror.add(first + i, coder->halves[coder->kept[i] / coder->atoms.n_cols].parity);
      } else {
        coded.mirror.add(first + mirror.twin[part.first + i] - part.first,
                         mirror.sign[part.first + i]);
      }
    }
  }
  coded_ = std::make_shared<const Columns>(std::move(coded));
}

void TensorCoder::encode(std::span<const float> rows, float* codes) const {
  const std::size_t width = columns_->size();
  const std::size_t count = rows.size() / width;
  for (std::size_t p = 0; p < parts_.size(); ++p) {
    const Part& part = columns_->parts[p];
    const auto out = [&](std::size_t row) {
      return codes + row * coded_->size() + coded_->parts[p].first;
    };
    if (!parts_[p]) {
      for (std::size_t row = 0; row < count; ++row)
        std::copy_n(&rows[row * width + part.first], part.size, out(row));
      continue;
    }
    const PartCoder& coder = *parts_[p];
    const std::size_t halves = coder.halves.size();
    arma::fmat tensors(coder.means.n_rows, count * halves, arma::fill::none);
    for (std::size_t row = 0; row < count; ++row)
      coder.split(&rows[row * width], columns_->mirror, tensors.colptr(row * halves));
    const arma::fmat all = sparse_codes(coder.atoms, tensors, coder.lambda);
    for (std::size_t row = 0; row < count; ++row) {
      const float* own = all.colptr(row * halves);
      std::ranges::transform(coder.kept, out(row), [&](int place) { return own[place]; });
    }
  }
}

Record TensorCoder::record() const {
  Record record;
  for (std::size_t p = 0; p < parts_.size(); ++p) {
    if (!parts_[p]) continue;
    const PartCoder& coder = *parts_[p];
    Record own;
    own.put("matrices", stored_columns(coder.dictionary.matrices));
    own.put("vectors", stored_columns(coder.dictionary.vectors));
    own.put("means", stored_columns(coder.means));
    own.put_number("lambda", coder.lambda);
    own.put("kept", Array<int>{{coder.kept.size()}, coder.kept});
    record.put_group(std::to_string(p), own);
  }
  return record;
}

}  // namespace skelkern
