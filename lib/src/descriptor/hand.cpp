// A hand's shape, velocity and place form one vector a frame, at the hand's own scale, and these
// pool at second order. The second of a pair is mirrored and pooled with the first: either may
// lead, and trackers often mistake the one for the other.

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "base/places.hpp"
#include "base/quantile.hpp"
#include "descriptor/coding.hpp"
#include "descriptor/joint_choice.hpp"
#include "skeleton/hands.hpp"
#include "skeleton/preparation/temporal_steps.hpp"
#include "tensor/large_square.hpp"
#include "tensor/packing.hpp"

namespace skelkern {
namespace {

constexpr double hand_length = 1.2;  // from the wrist to the furthest fingertip, along the bones
constexpr double joints_weight = 0.5;
constexpr Channel place_coding{{5, 0.8, -1.5, 1.5}, 0.5};

std::vector<int> joints_of(const Hand& hand) {
  std::vector<int> joints{hand.wrist};
  for (const auto& finger : hand.fingers) joints.insert(joints.end(), finger.begin(), finger.end());
  return joints;
}

std::vector<int> landmarks_of(const Hand& hand) {
  std::vector<int> joints{hand.wrist};
  for (const auto& finger : hand.fingers)
    joints.insert(joints.end(), {finger.front(), finger.back()});
  return joints;
}

double length_of(const Hand& hand, const std::vector<double>& bones) {
  double longest = 0;
  for (const auto& finger : hand.fingers) {
    double length = 0;
    for (const int joint : finger) length += bones[joint];
    longest = std::max(longest, length);
  }
  return longest;
}

// frames × (the wrist, the fingertips' mean) × (x, y)
std::vector<float> hand_velocities(const Clip& smooth, const Hand& hand) {
  const auto ends = [&](int frame) {
    PointSums tips;
    for (const auto& finger : hand.fingers) tips.add(point_at(smooth, frame, finger.back()));
    return std::array{point_at(smooth, frame, hand.wrist), tips.mean()};
  };
  std::vector<float> rates;
  for (int frame = 0; frame < smooth.frames; ++frame) {
    const auto before = ends(std::max(frame - 1, 0));
    const auto after = ends(std::min(frame + 1, smooth.frames - 1));
    for (const int end : {0, 1}) {
      const Point step = after[end] - before[end];
      rates.insert(rates.end(), {static_cast<float>(step.x), static_cast<float>(step.y)});
    }
  }
  return free_of_tempo(std::move(rates));
}

// One hand, or a pair that share a matrix.
struct HandGroup {
  std::vector<Hand> hands{};
  MirrorMap code{};  // how a hand's vector mirrors
};

class HandDescriptor final : public Descriptor {
 public:
  HandDescriptor(LayoutPtr layout, const std::vector<Hand>& hands, const Channel& time,
                 Normalisation normalisation)
      : layout_(std::move(layout)), time_(time), normalisation_(std::move(normalisation)) {
    for (const Hand& hand : hands) {
      const bool twin = !groups_.empty() && twin_of(hand) == groups_.back().hands[0].wrist;
      (twin ? groups_.back() : groups_.emplace_back(HandGroup{.code = code_of(hand)}))
          .hands.push_back(hand);
    }
    for (const HandGroup& group : groups_) {
      std::vector<int> joints;
      for (const Hand& hand : group.hands)
        std::ranges::copy(joints_of(hand), std::back_inserter(joints));
      add_block(Packing::symmetric, std::vector<int>(2, group.code.twin.size()), joints);
    }
  }

  void add(std::span<const Performance> batch) const override {
    for (std::size_t g = 0; g < groups_.size(); ++g) {
      std::vector<LargeSquareJob> jobs;
      for (const auto& [clip, weight, sum] : batch) {
        auto vectors = vectors_of(*clip, groups_[g]);
        if (!vectors.empty()) jobs.push_back({std::move(vectors), weight, sum + blocks()[g].first});
      }
      pool_large_squares(blocks()[g].shape[0], normalisation_, jobs);
    }
  }

  MirrorMap mirror() const override {
    MirrorMap all;
    for (std::size_t g = 0; g < groups_.size(); ++g) {
      const Hand& first = groups_[g].hands[0];
      const bool pair = groups_[g].hands.size() == 2;
      if (!pair && twin_of(first) != first.wrist) return {};
      const MirrorMap own = packed_mirror(2, groups_[g].code);
      for (std::size_t i = 0; i < own.twin.size(); ++i)
        all.add(blocks()[g].first + (pair ? i : own.twin[i]), pair ? 1 : own.sign[i]);
    }
    return all;
  }

 private:
  int twin_of(const Hand& hand) const {
    return layout_->mirror.empty() ? -1 : layout_->mirror[hand.wrist];
  }

  // The vector: distances between landmarks; the joints from the wrist; velocities; place; time.
  MirrorMap code_of(const Hand& hand) const {
    MirrorMap code;
    const auto append = [&](const MirrorMap& part) {
      const std::size_t first = code.twin.size();
      for (std::size_t i = 0; i < part.twin.size(); ++i)
        code.add(first + part.twin[i], part.sign[i]);
    };
    while (code.twin.size() < packed_size(2, 2 * hand.fingers.size())) code.add(code.twin.size());
    append(mirrored_points(std::vector<Channel>((joints_of(hand).size() - 1) * layout_->axes),
                           layout_->axes));
    append(mirrored_points({{}, {}, {}, {}, place_coding, place_coding}, 2));
    for (int k = 0; k < time_.map.size(); ++k) code.add(code.twin.size());
    return code;
  }

  // Hands on a body are placed by that, and hands alone by where they mostly are.
  Point origin_of(const Clip& clip, const HandGroup& group) const {
    if (layout_->parents[group.hands[0].wrist] >= 0) return {};
    std::vector<Point> places;
    for (const Hand& hand : group.hands) {
      for (int frame = 0; frame < clip.frames; ++frame)
        places.push_back(point_at(clip, frame, hand.wrist));
    }
    std::erase_if(places, [](Point place) { return !place.seen(); });
    const auto median = [&](double Point::*axis) {
      const auto values = each_of(places, axis);
      return (quantile(values, 0.5) - quantile(each_of(values, std::negate<>()), 0.5)) / 2;
    };
    return {median(&Point::x), median(&Point::y), 0};
  }

  // A vector for each hand in each frame that shows its wrist. What is missing is coded as zeros.
  std::vector<double> vectors_of(const Clip& clip, const HandGroup& group) const {
    const Clip smooth = smoothed(clip, 1);
    const auto bones = bone_lengths(clip);
    const Point origin = origin_of(clip, group);
    std::vector<double> vectors;
    std::vector<double> own(group.code.twin.size());
    for (const Hand& hand : group.hands) {
      const double length = length_of(hand, bones);
      if (length == 0) continue;
      const auto velocities = hand_velocities(smooth, hand);
      const bool mirrored = &hand != group.hands.data();
      for (int frame = 0; frame < clip.frames; ++frame) {
        if (clip.missing(0, frame, hand.wrist)) continue;
        std::ranges::fill(own, 0);
        double* next = put_shape(clip, frame, hand, hand_length / length, own.data());
        for (const float* rate : {&velocities[4UL * frame], &velocities[4UL * frame + 2]}) {
          const Point velocity = squashed({rate[0], rate[1]}, 0.5);
          next = put_code({}, velocity.y, put_code({}, velocity.x, next));
        }
        const Point place = point_at(clip, frame, hand.wrist) - origin;
        next = put_code(place_coding, place.y, put_code(place_coding, place.x, next));
        put_code(time_, time_of(frame, clip.frames), next);
        const double trust = std::sqrt(trust_at(clip, frame, hand.wrist));
        for (std::size_t i = 0; i < own.size(); ++i)
          vectors.push_back(trust *
                            (mirrored ? group.code.sign[i] * own[group.code.twin[i]] : own[i]));
      }
    }
    return vectors;
  }

  double* put_shape(const Clip& clip, int frame, const Hand& hand, double scale,
                    double* next) const {
    const auto at = [&](int joint) { return point_at(clip, frame, joint); };
    const auto landmarks = each_of(landmarks_of(hand), at);
    for (std::size_t i = 0; i < landmarks.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        next = put_code({{}, scale}, (landmarks[i] - landmarks[j]).length(), next);
    }
    for (const auto& finger : hand.fingers) {
      for (const int joint : finger) {
        const Point from_wrist = at(joint) - landmarks[0];
        const std::array axes{from_wrist.x, from_wrist.y, from_wrist.z};
        for (int axis = 0; axis < layout_->axes; ++axis)
          next = put_code({{}, joints_weight * scale}, axes[axis], next);
      }
    }
    return next;
  }

  LayoutPtr layout_;
  Channel time_;
  Normalisation normalisation_;
  std::vector<HandGroup> groups_;
};

}  // namespace

DescriptorMaker read_hand(const Settings& settings) {
  const JointChoice choice(settings, "all");
  const Settings timing = settings.table("time");
  const Channel time{read_time_map(timing, {4, 0.35}), timing.number("weight", 1, {0, 100})};
  return [=, normalisation = read_normalisation(settings, 0.25)](const Binding& binding) {
    auto hands = hands_of(*binding.layout);
    std::erase_if(hands, [joints = choice.within(*binding.layout)](const Hand& hand) {
      return !std::ranges::binary_search(joints, hand.fingers[0].back());
    });
    return std::make_unique<HandDescriptor>(binding.layout, hands, time, normalisation);
  };
}

}  // namespace skelkern
