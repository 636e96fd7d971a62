// The sequence compatibility kernel. For each joint, the codes of its streams and of time form one
// vector a frame, and these pool into a symmetric tensor. Over several windows it is SCK⊕: each is
// normalised by itself, with codes for its place and length, and the results are summed.
// Per-frame class scores may join every vector; with them in place of the joints it is HOK.

#include <algorithm>
#include <array>
#include <cmath>

#include "base/kind.hpp"
#include "descriptor/coding.hpp"
#include "descriptor/score_coding.hpp"
#include "descriptor/streams.hpp"
#include "descriptor/windows.hpp"
#include "tensor/first_order.hpp"
#include "tensor/packing.hpp"

namespace skelkern {
namespace {

struct SckSettings {
  std::optional<ScoreCoding> scores{};
  WindowChoice windows;
  int order;
  FirstOrder first_order;
  double beta;  // the streams' share of a vector's squared length; time has the rest
  std::vector<Channel> timing;  // time, and with windows their place and length
  Normalisation normalisation;
};

class Sck final : public Descriptor {
 public:
  // With no streams there is one tensor, of the scores.
  Sck(SckSettings settings, JointStreams streams, const Binding& binding)
      : settings_(std::move(settings)),
        streams_(std::move(streams)),
        pooling_{.order = settings_.order, .normalisation = settings_.normalisation} {
    const auto add_channels = [&](const std::vector<Channel>& channels, double share) {
      for (const auto& channel : channels)
        pooling_.channels.push_back({channel.map, channel.weight * std::sqrt(share)});
    };
    add_channels(streams_.channels, settings_.beta);
    if (settings_.scores) add_channels(settings_.scores->channels(binding), settings_.beta);
    add_channels(settings_.timing, 1 - settings_.beta);
    const std::vector<int> shape(settings_.order, pooling_.side());
    for (const int joint : streams_.joints) add_block(Packing::symmetric, shape, {joint});
    if (streams_.channels.empty()) add_block(Packing::symmetric, shape, {});
  }

  void add(std::span<const Performance> batch) const override {
    std::vector<std::vector<float>> samples;
    std::vector<std::vector<float>> trusts;
    std::vector<SymmetricJob> jobs;
    for (const auto& performance : batch) {
      const auto values = streams_.values(*performance.clip);
      const auto& trust = trusts.emplace_back(streams_.trust(*performance.clip));
      const auto scores =
          settings_.scores ? settings_.scores->values(*performance.clip) : std::vector<float>{};
      for (const auto& window : settings_.windows.within(performance.clip->frames)) {
        const float* next = samples.emplace_back(samples_of(values, scores, window)).data();
        for (std::size_t block = 0; block < blocks().size(); ++block) {
          jobs.push_back(
              {next, window.count, performance.weight * window.weight,
               performance.sum + blocks()[block].first,
               trust.empty() ? nullptr : &trust[block * performance.clip->frames + window.first]});
          next += window.count * pooling_.channels.size();
        }
      }
    }
    if (settings_.order == 1) return pool_first_order(pooling_, settings_.first_order, jobs);
    pool(pooling_, std::move(jobs));
  }

  MirrorMap mirror() const override {
    MirrorMap code = mirrored_points(streams_.channels, streams_.layout->axes);
    // Scores and times are their own twins.
    while (std::ssize(code.twin) < pooling_.side()) code.add(code.twin.size());
    MirrorMap tensor = packed_mirror(settings_.order, code);
    if (streams_.channels.empty()) return tensor;
    return mirrored_blocks(twin_places(*streams_.layout, streams_.joints), tensor);
  }

 private:
  // blocks × the window's frames × channels
  std::vector<float> samples_of(const std::vector<float>& values, const std::vector<float>& scores,
                                const Window& window) const {
    std::vector<float> samples(blocks().size() * window.count * pooling_.channels.size());
    float* next = samples.data();
    const std::size_t width = streams_.channels.size();
    const std::size_t classes = scores.empty() ? 0 : streams_.layout->scores.size();
    for (std::size_t block = 0; block < blocks().size(); ++block) {
      for (int frame = 0; frame < window.count; ++frame) {
        const std::size_t at = (window.first + frame) * blocks().size() + block;
        next = std::copy_n(values.data() + at * width, width, next);
        next = std::copy_n(scores.data() + (window.first + frame) * classes, classes, next);
        *next++ = static_cast<float>(time_of(frame, window.count));
        if (settings_.timing.size() == 1) continue;
        *next++ = static_cast<float>(window.place);
        *next++ = static_cast<float>(window.length);
      }
    }
    return samples;
  }

  SckSettings settings_;
  JointStreams streams_;
  SymmetricPooling pooling_;
};

std::vector<Channel> read_timing(const Settings& settings, bool windows) {
  std::vector<Channel> timing{{read_time_map(settings.table("time"), {6, 0.5})}};
  for (const char* name : {"window-place", "window-length"}) {
    if (!windows && !settings.has(name)) continue;
    const Settings own = settings.table(name);
    const Channel channel{read_time_map(own, {timing.size() == 1 ? 3 : 2, 0.5}),
                          own.number("weight", 1, {0, 100})};
    if (windows) timing.push_back(channel);
  }
  return timing;
}

constexpr std::array first_order_names{Named<FirstOrder>{"average", FirstOrder::average},
                                       Named<FirstOrder>{"max", FirstOrder::max},
                                       Named<FirstOrder>{"exapro", FirstOrder::exapro}};

// All but what the vectors are made of.
SckSettings read_sck_pooling(const Settings& settings) {
  const WindowChoice windows(settings);
  const int order = settings.integer("order", 3, {1, 3});
  const FirstOrder first_order = order == 1 || settings.has("pooling")
                                     ? settings.choose("pooling", first_order_names).value
                                     : FirstOrder::average;
  if (order > 1 && first_order != FirstOrder::average)
    settings.reject("pooling", "expected average, unless order = 1");
  return {.windows = windows,
          .order = order,
          .first_order = first_order,
          .beta = settings.number("beta", 0.5, {0, 1}),
          .timing = read_timing(settings, !windows.whole_clip_only()),
          .normalisation = read_normalisation(settings, 0.36)};
}

}  // namespace

DescriptorMaker read_sck(const Settings& settings) {
  SckSettings read = read_sck_pooling(settings);
  const StreamChoice choice(settings, {"positions"}, true);
  if (settings.has("scores")) read.scores.emplace(settings.table("scores"), 0);
  for (const auto& stream : choice.streams) {
    if (stream.coding.map.pivots == 0 && read.first_order != FirstOrder::average)
      settings.reject("pooling", "expected average, since a stream has no pivots");
  }
  return [=](const Binding& binding) {
    const auto streams = choice.within(binding);
    return streams ? std::make_unique<Sck>(read, *streams, binding) : nullptr;
  };
}

DescriptorMaker read_hok(const Settings& settings) {
  SckSettings read = read_sck_pooling(settings);
  read.scores.emplace(settings.table("scores"), 3);
  return [read](const Binding& binding) {
    return std::make_unique<Sck>(read, JointStreams{binding.layout}, binding);
  };
}

}  // namespace skelkern
