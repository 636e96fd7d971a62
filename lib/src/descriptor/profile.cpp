// Descriptors of measures. `profile` gives each series its course in time, at first order. `links`
// puts them all in one vector a frame and pools that at second order, for which change together.

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "descriptor/coding.hpp"
#include "descriptor/joint_choice.hpp"
#include "descriptor/measures.hpp"
#include "skeleton/preparation/temporal_steps.hpp"
#include "tensor/large_square.hpp"
#include "tensor/packing.hpp"
#include "tensor/profile.hpp"

namespace skelkern {
namespace {

struct BoundMeasure {
  Measure measure;
  std::vector<Subject> subjects;

  std::vector<float> values(const Clip& clip) const { return measure.values(clip, subjects); }

  // Beside the values, or empty.
  std::vector<float> trust(const Clip& clip) const {
    std::vector<float> trust;
    if (clip.confidences.empty() || subjects.front().empty()) return trust;
    for (int frame = 0; frame < clip.frames; ++frame) {
      for (const Subject& pair : subjects)
        trust.push_back(std::sqrt(trust_at(clip, frame, pair[0]) * trust_at(clip, frame, pair[1])));
    }
    return trust;
  }
};

// How the measures' codes mirror, when each entry stands for `width` columns.
MirrorMap mirrored_measures(const Layout& layout, const std::vector<BoundMeasure>& measures,
                            int width) {
  MirrorMap mirror;
  for (const auto& [measure, subjects] : measures) {
    const auto twins = twin_subjects(layout, subjects);
    if (twins.empty()) return {};
    const std::size_t first = mirror.twin.size();
    const std::size_t size = static_cast<std::size_t>(width) * measure.coding.map.size();
    for (const int twin : twins) {
      for (std::size_t i = 0; i < size; ++i) mirror.add(first + twin * size + i);
    }
  }
  return mirror;
}

class Profiles final : public Descriptor {
 public:
  Profiles(LayoutPtr layout, std::vector<BoundMeasure> measures, const PivotMap& time,
           int most_frames)
      : layout_(std::move(layout)),
        measures_(std::move(measures)),
        time_(time),
        most_frames_(most_frames) {
    for (const auto& [measure, subjects] : measures_) {
      for (const Subject& subject : subjects)
        add_block(Packing::dense, {measure.coding.map.size(), time.size()}, subject);
    }
  }

  void add(std::span<const Performance> batch) const override {
    for (const auto& [whole, weight, sum] : batch) {
      const Clip clip = resampled(*whole, std::min(whole->frames, most_frames_));
      float* next = sum;
      for (const BoundMeasure& bound : measures_) {
        const auto values = bound.values(clip);
        const auto trust = bound.trust(clip);
        pool(ProfilePooling{bound.measure.coding, time_},
             {values.data(), trust.empty() ? nullptr : trust.data(), clip.frames,
              static_cast<int>(bound.subjects.size()), weight, next});
        next += bound.subjects.size() * bound.measure.coding.map.size() * time_.size();
      }
    }
  }

  MirrorMap mirror() const override { return mirrored_measures(*layout_, measures_, time_.size()); }

 private:
  LayoutPtr layout_;
  std::vector<BoundMeasure> measures_;
  PivotMap time_;
  int most_frames_;
};

class Links final : public Descriptor {
 public:
  Links(LayoutPtr layout, std::vector<BoundMeasure> measures, const std::vector<int>& joints,
        const Channel& time, Normalisation normalisation)
      : layout_(std::move(layout)),
        measures_(std::move(measures)),
        time_(time),
        normalisation_(std::move(normalisation)),
        side_(time.map.size()) {
    for (const auto& [measure, subjects] : measures_)
      side_ += static_cast<int>(subjects.size()) * measure.coding.map.size();
    add_block(Packing::symmetric, {side_, side_}, joints);
  }

  void add(std::span<const Performance> batch) const override {
    std::vector<LargeSquareJob> jobs;
    for (const auto& [clip, weight, sum] : batch) jobs.push_back({vectors_of(*clip), weight, sum});
    pool_large_squares(side_, normalisation_, jobs);
  }

  MirrorMap mirror() const override {
    MirrorMap code = mirrored_measures(*layout_, measures_, 1);
    if (code.empty()) return {};
    while (std::ssize(code.twin) < side_) code.add(code.twin.size());  // time is its own twin
    return packed_mirror(2, code);
  }

 private:
  // frames × side. What is missing is coded as zeros.
  std::vector<double> vectors_of(const Clip& clip) const {
    std::vector<double> vectors(static_cast<std::size_t>(clip.frames) * side_);
    std::vector<double*> next;
    for (int frame = 0; frame < clip.frames; ++frame)
      next.push_back(&vectors[static_cast<std::size_t>(frame) * side_]);
    for (const BoundMeasure& bound : measures_) {
      const auto values = bound.values(clip);
      const auto trust = bound.trust(clip);
      Channel coding = bound.measure.coding;
      for (std::size_t frame = 0, i = 0; frame < next.size(); ++frame) {
        for (const std::size_t end = i + bound.subjects.size(); i < end; ++i) {
          if (!trust.empty()) coding.weight = bound.measure.coding.weight * std::sqrt(trust[i]);
          next[frame] = put_code(coding, values[i], next[frame]);
        }
      }
    }
    for (int frame = 0; frame < clip.frames; ++frame)
      put_code(time_, time_of(frame, clip.frames), next[frame]);
    return vectors;
  }

  LayoutPtr layout_;
  std::vector<BoundMeasure> measures_;
  Channel time_;
  Normalisation normalisation_;
  int side_;
};

// With `coded` false, values go in as they are by default.
std::vector<Measure> read_measures(const Settings& settings, bool coded) {
  const auto read = [&](Measure measure) {
    const Settings own = settings.table(measure.name);
    PivotMap& map = measure.coding.map;
    map.pivots = own.integer("pivots", coded ? map.pivots : 0, {coded ? 2.0 : 0.0, most_pivots});
    map.sigma = own.number("sigma", map.sigma, {1e-2, 100});
    measure.coding.weight = own.number("weight", 1, {0, 100});
    return measure;
  };
  Settings::Words names;
  for (const Measure& measure : known_measures()) {
    names.emplace_back(measure.name);
    if (settings.has(measure.name)) read(measure);  // its coding may outlast its place in the list
  }
  const auto chosen = settings.words("measures", {"distances"}, names);
  if (chosen.empty()) settings.reject("measures", "expected at least one measure");
  return each_of(chosen, [&](const std::string& name) {
    return read(*std::ranges::find(known_measures(), name, &Measure::name));
  });
}

std::vector<BoundMeasure> bound_measures(const std::vector<Measure>& measures,
                                         const Binding& binding, const std::vector<int>& joints) {
  constexpr std::size_t most_joints = 100;
  std::vector<BoundMeasure> bound;
  if (joints.size() > most_joints)
    fail("measures are of at most {} joints; set the descriptor's most-joints", most_joints);
  for (const Measure& measure : measures) {
    auto subjects = measure.subjects(binding, joints);
    if (!subjects.empty()) bound.push_back({measure, std::move(subjects)});
  }
  return bound;
}

}  // namespace

DescriptorMaker read_profile(const Settings& settings) {
  const auto measures = read_measures(settings, true);
  const JointChoice choice(settings, "all", 21);
  const PivotMap time = read_time_map(settings.table("time"), {6, 0.2});
  const int most_frames = settings.integer("most-frames", 64, {2, 10000});
  return [=](const Binding& binding) {
    return std::make_unique<Profiles>(
        binding.layout, bound_measures(measures, binding, choice.within(*binding.layout)), time,
        most_frames);
  };
}

DescriptorMaker read_links(const Settings& settings) {
  const auto measures = read_measures(settings, false);
  const JointChoice choice(settings, "all", 15);
  const Settings timing = settings.table("time");
  const Channel time{read_time_map(timing, {6, 0.3}), timing.number("weight", 0.3, {0, 100})};
  return [=, normalisation = read_normalisation(settings, 0.25)](const Binding& binding) {
    const auto joints = choice.within(*binding.layout);
    const auto bound = bound_measures(measures, binding, joints);
    return bound.empty()
               ? nullptr
               : std::make_unique<Links>(binding.layout, bound, joints, time, normalisation);
  };
}

}  // namespace skelkern
