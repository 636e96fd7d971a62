// Power normalisations other than Gamma. Curves of the spectrum act while pooling; slices, fast
// MaxExp and curves of the entries act on the finished tensors.

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/fail.hpp"
#include "tensor/packing.hpp"
#include "tensor/power_norm.hpp"
#include "toolbox/descriptors/matrix_powers.hpp"
#include "toolbox/kinds.hpp"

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

Normalisation while_pooling(const Settings& settings, Normalisation normalisation) {
  const PowerChoice spectral = read_spectral(settings);
  if (spectral.power.route != Route::pooling) return {};
  if (read_entrywise(settings).power.kind != PowerKind::gamma) normalisation.entry_gamma = 1;
  if (spectral.power.kind != PowerKind::gamma) {
    normalisation.custom = [norm = PowerNorm{spectral.power.kind, spectral.eta}](
                               std::span<float> spectrum) { norm.apply_to_spectrum(spectrum); };
  }
  return normalisation;
}

struct Finish {
  std::optional<double> slice_gamma{};
  std::optional<int> fast_maxexp_eta{};
  std::optional<PowerNorm> entries{};

  bool spectral() const { return slice_gamma || fast_maxexp_eta; }
};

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

class Finished final : public Descriptor {
 public:
  Finished(std::unique_ptr<Descriptor> inner, const Finish& finish)
      : inner_(std::move(inner)), finish_(finish) {
    for (const auto& block : inner_->blocks())
      add_block(block.packing, block.shape, block.joints, block.joint_side);
    // A descriptor's symmetric tensors all have one shape.
    const Block& block = blocks().front();
    const int order =
        block.packing == Packing::symmetric ? static_cast<int>(block.shape.size()) : 0;
    if (finish_.fast_maxexp_eta && order != 2)
      fail<UsageError>("fast-maxexp is for matrices: use descriptor.order=2, or spectral=maxexp");
    if (finish_.slice_gamma && order < 2)
      fail<UsageError>("spectral=slices is for symmetric tensors of order 2 or 3, such as sck's");
    side_ = block.shape[0];
    if (order > 0) weights_ = packing_weights(order, side_);
    if (finish_.spectral()) unpacker_.emplace(order, side_);
  }

  void add(std::span<const Performance> batch) const override {
    std::vector<float> rows(batch.size() * size());
    std::vector<Performance> alone;
    for (const auto& performance : batch)
      alone.push_back({performance.clip, 1, &rows[alone.size() * size()]});
    inner_->add(alone);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      for (const auto& block : blocks()) {
        const std::span tensor(alone[i].sum + block.first, block.size);
        if (unpacker_) normalise_slices(tensor);
        if (finish_.entries) normalise_entries(tensor);
      }
      for (std::size_t c = 0; c < size(); ++c) batch[i].sum[c] += batch[i].weight * alone[i].sum[c];
    }
  }

  MirrorMap mirror() const override { return inner_->mirror(); }

 private:
  // A matrix is its own one slice. Packing a cube again averages the three ways to slice it.
  void normalise_slices(std::span<float> tensor) const {
    std::vector<float> full(unpacker_->full_size());
    unpacker_->unpack(tensor.data(), full.data());
    arma::mat slice(side_, side_);
    for (std::size_t first = 0; first < full.size(); first += slice.size()) {
      std::copy_n(&full[first], slice.size(), slice.begin());
      double trace = least_trace;
      for (int i = 0; i < side_; ++i) trace += slice(i, i);
      slice = finish_.slice_gamma ? raise_eigenvalues(slice, *finish_.slice_gamma)
                                  : fast_maxexp(slice / trace, *finish_.fast_maxexp_eta);
      std::copy(slice.begin(), slice.end(), &full[first]);
    }
    unpacker_->pack(full.data(), tensor.data());
  }

  void normalise_entries(std::span<float> tensor) const {
    for (std::size_t i = 0; i < tensor.size(); ++i) {
      const double weight = weights_.empty() ? 1 : weights_[i];
      tensor[i] = static_cast<float>(weight * (*finish_.entries)(tensor[i] / weight));
    }
  }

  std::unique_ptr<Descriptor> inner_;
  Finish finish_;
  int side_ = 0;
  std::vector<float> weights_;
  std::optional<Unpacker> unpacker_;
};

DescriptorMaker finished(const Settings& settings, DescriptorMaker make) {
  const Finish finish = read_finish(settings);
  if (!finish.spectral() && !finish.entries) return make;
  return [make = std::move(make), finish](const Binding& binding) -> std::unique_ptr<Descriptor> {
    auto inner = make(binding);
    if (!inner || inner->size() == 0) return nullptr;
    return std::make_unique<Finished>(std::move(inner), finish);
  };
}

}  // namespace

constinit const DescriptorOption curves_option{while_pooling, finished};

}  // namespace skelkern
