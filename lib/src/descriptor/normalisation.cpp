#include "descriptor/normalisation.hpp"

namespace skelkern {

Normalisation read_normalisation(const Settings& settings, double gamma) {
  return {.gamma = settings.number("gamma", gamma, {0.01, 1}),
          .floor = settings.number("floor", 0, {0, 1}),
          .entry_gamma = settings.number("entry-gamma", 1, {0.01, 1})};
}

}  // namespace skelkern
