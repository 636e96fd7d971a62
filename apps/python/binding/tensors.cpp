#include "python/binding/jobs.hpp"
#include "python/binding/values.hpp"
#include "skelkern/sparse_coding.hpp"
#include "skelkern/tensor.hpp"

namespace skelkern::python {
namespace {

py::tuple array_of(DenseTensor tensor) {
  return py::make_tuple(buffer_of(std::move(tensor.values)), tensor.shape);
}

void bind_choices(py::module_& module) {
  py::enum_<PowerKind>(module, "PowerKind")
      .value("gamma", PowerKind::gamma)
      .value("maxexp", PowerKind::maxexp)
      .value("axmin", PowerKind::axmin)
      .value("asinhe", PowerKind::asinhe)
      .value("sigme", PowerKind::sigme);
  py::enum_<FirstOrder>(module, "FirstOrder")
      .value("average", FirstOrder::average)
      .value("max", FirstOrder::max)
      .value("exapro", FirstOrder::exapro);
  py::enum_<SpdDistance>(module, "SpdDistance")
      .value("euclidean", SpdDistance::euclidean)
      .value("log-euclidean", SpdDistance::log_euclidean)
      .value("power-euclidean", SpdDistance::power_euclidean)
      .value("cholesky", SpdDistance::cholesky)
      .value("airm", SpdDistance::airm)
      .value("jbld", SpdDistance::jbld);
  py::class_<PowerNorm>(module, "PowerNorm").def(py::init([](PowerKind kind, double parameter) {
    const PowerNorm power{kind, parameter};
    power.check();
    return power;
  }));
}

void bind_pooling(py::module_& module) {
  module.def("pivot_codes", [](py::handle values, int pivots, double sigma, double low, double high,
                               py::handle run) {
    return buffer_of(result_of(run, [=, own = vector_of<double>(values)](const RunOptions&) {
      return pivot_codes(own, {pivots, sigma, low, high});
    }));
  });
  module.def("power_normalise", [](py::handle values, const PowerNorm& power, py::handle run) {
    return buffer_of(
        result_of(run, [=, own = vector_of<double>(values)](const RunOptions&) mutable {
          std::ranges::transform(own, own.begin(), power);
          return std::move(own);
        }));
  });
  module.def("pool", [](const py::iterable& sets, int side, int order, FirstOrder first_order,
                        const PowerNorm& spectrum, const PowerNorm& entries, py::handle run) {
    std::vector<std::vector<float>> own;
    for (const py::handle set : sets) own.push_back(vector_of<float>(set));
    return buffer_of(result_of(run, [=, own = std::move(own)](const RunOptions& options) {
      return pool_sets(own, side, {order, first_order, spectrum, entries}, options);
    }));
  });
  module.def("packed_side", &packed_side);
  module.def("pack", [](py::handle tensors, int order, int side) {
    return buffer_of(packed_tensors(vector_of<float>(tensors), order, side));
  });
  module.def("unpack", [](py::handle tensors, int order, int side) {
    return buffer_of(unpacked_tensors(vector_of<float>(tensors), order, side));
  });
}

void bind_spectra(py::module_& module) {
  module.def("hosvd", [](py::handle tensor, py::handle run) {
    auto [core, factors] =
        result_of(run, [own = DenseTensor{shape_of(tensor), vector_of<double>(tensor)}](
                           const RunOptions&) { return hosvd(own); });
    py::list all;
    all.append(array_of(std::move(core)));
    for (DenseTensor& factor : factors) all.append(array_of(std::move(factor)));
    return all;
  });
  module.def("normalise_spectrum", [](py::handle tensor, const PowerNorm& power, py::handle run) {
    return buffer_of(
        result_of(run, [=, own = DenseTensor{shape_of(tensor), vector_of<double>(tensor)}](
                           const RunOptions&) { return spectrum_normalised(own, power).values; }));
  });
  module.def("distances", [](py::handle a, py::handle b, int side, SpdDistance distance,
                             double ridge, double gamma, py::handle run) {
    return buffer_of(result_of(run, [=, from = vector_of<double>(a),
                                     to = vector_of<double>(b)](const RunOptions& options) {
      return spd_distances(from, to, side, {distance, ridge, gamma}, options);
    }));
  });
}

void bind_sparse_coding(py::module_& module) {
  module.def("learn_dictionary", [](py::handle tensors, int side, int atoms, double sparsity,
                                    int rounds, bool cp, py::handle run) {
    auto learnt = result_of(run, [=, own = vector_of<float>(tensors)](const RunOptions&) {
      return learn_dictionary(own, side, {atoms, sparsity, rounds, cp});
    });
    return py::make_tuple(buffer_of(std::move(learnt.mean)), buffer_of(std::move(learnt.atoms)),
                          learnt.lambda);
  });
  module.def("sparse_codes", [](py::handle mean, py::handle atoms, float lambda, py::handle tensors,
                                py::handle run) {
    TensorDictionary dictionary{vector_of<float>(mean), vector_of<float>(atoms), lambda};
    return buffer_of(
        result_of(run, [dictionary = std::move(dictionary), own = vector_of<float>(tensors)](
                           const RunOptions&) { return sparse_codes(dictionary, own); }));
  });
}

}  // namespace

void bind_tensors(py::module_& module) {
  bind_choices(module);
  bind_pooling(module);
  bind_spectra(module);
  bind_sparse_coding(module);
}

}  // namespace skelkern::python
