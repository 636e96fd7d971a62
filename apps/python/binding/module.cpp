#include "python/binding/binding.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace skelkern::python;
  module.attr("version") = SKELKERN_VERSION;
  bind_errors(module);
  bind_values(module);
  bind_data(module);
  bind_models(module);
  bind_recordings(module);
  bind_evaluation(module);
  bind_tensors(module);
}
