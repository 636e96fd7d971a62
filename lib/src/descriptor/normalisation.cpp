#include "descriptor/normalisation.hpp"

#include <array>
#include <cmath>

namespace skelkern {
namespace {

enum class Route { pooling, slices, squaring };

struct PowerName {
  std::string_view name;
  PowerKind kind;
  Route route = Route::pooling;
};

constexpr std::array spectral_names{
    PowerName{"gamma", PowerKind::gamma},
    PowerName{"maxexp", PowerKind::maxexp},
    PowerName{"axmin", PowerKind::axmin},
    PowerName{"asinhe", PowerKind::asinhe},
    PowerName{"sigme", PowerKind::sigme},
    PowerName{"slices", PowerKind::gamma, Route::slices},
    PowerName{"fast-maxexp", PowerKind::maxexp, Route::squaring},
};
constexpr auto entrywise_names = std::span(spectral_names).first(5);

struct PowerChoice {
  PowerName power = spectral_names.front();
  double eta = 0;
};

// A recipe that names no other curve than Gamma stays free of these two keys.
PowerChoice read_power(const Settings& settings, std::string_view key, std::string_view eta_key,
                       std::span<const PowerName> names) {
  if (!settings.has(key) && !settings.has(eta_key)) return {};
  return {settings.choose(key, names), settings.number(eta_key, 50, {1, 1e6})};
}

PowerChoice read_spectral(const Settings& settings) {
  return read_power(settings, "spectral", "eta", spectral_names);
}

PowerChoice read_entrywise(const Settings& settings) {
  return read_power(settings, "entrywise", "entry-eta", entrywise_names);
}

}  // namespace

Normalisation read_normalisation(const Settings& settings, double gamma) {
  Normalisation normalisation{.gamma = settings.number("gamma", gamma, {0.01, 1}),
                              .floor = settings.number("floor", 0, {0, 1}),
                              .entry_gamma = settings.number("entry-gamma", 1, {0.01, 1})};
  const PowerChoice spectral = read_spectral(settings);
  if (spectral.power.route != Route::pooling) return {};
  if (read_entrywise(settings).power.kind != PowerKind::gamma) normalisation.entry_gamma = 1;
  if (spectral.power.kind != PowerKind::gamma) {
    normalisation.custom = [norm = PowerNorm{spectral.power.kind, spectral.eta}](
                               std::span<float> spectrum) { norm.apply_to_spectrum(spectrum); };
  }
  return normalisation;
}

Finish read_finish(const Settings& settings) {
  const PowerChoice spectral = read_spectral(settings);
  const PowerChoice entrywise = read_entrywise(settings);
  Finish finish;
  if (spectral.power.route == Route::slices)
    finish.slice_gamma = settings.number("gamma", 1, {0.01, 1});
  if (spectral.power.route == Route::squaring) {
    if (spectral.eta != std::floor(spectral.eta))
      settings.reject("eta", "expected a whole number for fast-maxexp");
    finish.fast_maxexp_eta = static_cast<int>(spectral.eta);
  }
  if (entrywise.power.kind != PowerKind::gamma) {
    finish.entries = {entrywise.power.kind, entrywise.eta};
  } else if (finish.spectral()) {
    finish.entries = {PowerKind::gamma, settings.number("entry-gamma", 1, {0.01, 1})};
  }
  return finish;
}

}  // namespace skelkern
