#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "codecs/text/words.hpp"
#include "open/files/guesses.hpp"
#include "open/files/passes.hpp"
#include "open/frames/mending.hpp"
#include "open/habits.hpp"
#include "skeleton/clip_arrays.hpp"

namespace skelkern {
namespace {

std::string layout_summary(const Piece& piece) {
  const Layout& layout = *piece.clip().layout;
  return fmt::format("{} has {} joints in {}-D ({})", piece.origin, layout.size(), layout.axes,
                     layout.name);
}

class GatheredTakes final : public ClipSource {
 public:
  GatheredTakes(Harvest& harvest, const ReadingRules& rules, const std::string& shown)
      : pieces_(std::move(harvest.pieces)), spool_(rules.spool) {
    unite_layouts(harvest);
    infos_.reserve(pieces_.size());
    for (auto& piece : pieces_) {
      if (piece.up == nullptr && harvest.judged_up == nullptr)
        harvest.judged_up = &judge_up_axis(harvest, rules, piece, shown);
      if (piece.up == nullptr) piece.up = harvest.judged_up;
      check_up_axis(*piece.up, *layout_);
      infos_.push_back(piece.clip());
      has_confidences_ = has_confidences_ || piece.ticket.has_confidences;
      harvest.stills = harvest.stills || piece.still;
    }
    settle_mirror(harvest, rules.options, shown);
    harvest.mirrored = mirrored_;
  }

  LayoutPtr layout() const override { return layout_; }
  std::span<const ClipInfo> infos() const override { return infos_; }
  Clip clip(std::size_t index) const override { return part(index, 0, infos_.at(index).frames); }
  bool has_confidences() const override { return has_confidences_; }

  Clip part(std::size_t index, int first, int count) const override {
    const Piece& piece = pieces_.at(index);
    Clip clip = spool_->get(piece.ticket, first, count);
    turn_upright(clip, *piece.up);
    if (mirrored_) mirror_bodies(clip);
    if (clip.layout == layout_) return clip;
    return with_joints(clip, layout_, places_.at(clip.layout));
  }

 private:
  void unite_layouts(Harvest& harvest) {
    const Piece& widest = *std::ranges::max_element(
        pieces_, {}, [](const Piece& piece) { return piece.clip().layout->size(); });
    layout_ = widest.clip().layout;
    for (auto& piece : pieces_) {
      auto& own = piece.clip().layout;
      if (own == layout_ || *own == *layout_) own = layout_;
      if (own == layout_ || places_.contains(own)) continue;
      if (own->scores != layout_->scores) {
        fail("{} and {} have different score columns; expected the same, in one order",
             widest.origin, piece.origin);
      }
      places_[own].assign(layout_->size(), -1);
      for (int joint = 0; joint < own->size(); ++joint) {
        const auto place = layout_->find(own->joints[joint]);
        if (!place || own->axes != layout_->axes) {
          fail(
              "the files hold different skeletons: {}, but {}; read them apart, or pick files with "
              "‹pattern›",
              layout_summary(widest), layout_summary(piece));
        }
        places_[own][*place] = joint;
      }
      if (own->size() == layout_->size()) continue;
      harvest.warnings.push_back(fmt::format("{}, but {}; its other joints count as missing",
                                             layout_summary(widest), layout_summary(piece)));
    }
  }

  const UpAxis& judge_up_axis(Harvest& harvest, const ReadingRules& rules, const Piece& piece,
                              const std::string& shown) {
    if (harvest.posture.is_divided() && !rules.options.habits.contains(habits::lies_down)) {
      fail(
          "{}: in some files the bodies stand along y, and in others along -y; convert the two "
          "kinds apart, or give ‹up› if some people are upside down",
          shown);
    }
    const auto verdict = rules.judge_up(harvest.posture, harvest.usual_up, layout_->axes);
    if (verdict.up == nullptr) {
      fail("{}: the bodies do not show which axis points up; give ‹up=y›, ‹up=-y› or ‹up=z›",
           shown);
    }
    const UpAxis& up = *verdict.up;
    // Rows count downwards, so with y first a head has the lower first value.
    constexpr double plainly = 0.8;
    const bool may_have_y_first = piece.guessed.x_first && layout_->axes == 2 &&
                                  !layout_->name.starts_with("mediapipe") &&
                                  !rules.options.habits.contains(habits::lies_down);
    if (may_have_y_first && up.name != "-x" && harvest.posture.along("-x") > plainly) {
      fail(
          "{}: the bodies run along each joint's first value; give ‹up=-x› if that is y, as "
          "MoveNet writes it, or ‹up=-y› if the people lie down",
          shown);
    }
    if (!harvest.usual_up.empty() && up.name != harvest.usual_up &&
        up.name != habit(rules.options.habits, habits::usual_up)) {
      harvest.warnings.push_back(fmt::format(
          "{}: the bodies stand along {}, which is taken as up; ‹up› overrides", shown, up.name));
    }
    harvest.note({"up axis", fmt::format("{}, {}; ‹up› overrides", up.name, verdict.grounds)});
    return up;
  }

  // One clip often looks like its mirror image, so it takes several to contradict a model.
  void settle_mirror(Harvest& harvest, const ReadOptions& options, const std::string& shown) {
    constexpr std::size_t enough_clips = 5;
    mirrored_ = options.mirror.value_or(false);
    if (mirrored_) harvest.note({"mirror", "the files' mirror image is turned back, as given"});
    const bool likely =
        !options.mirror && pieces_.front().guessed.mirrored && pieces_.front().up->name == "z";
    const double trained = number_in(habit(options.habits, habits::handed)).value_or(0);
    if (!likely && (trained == 0 || size() < enough_clips)) return;
    const double handed = usual_fit(sampled_fits(*this)).handed;
    if (likely) {
      mirrored_ = handed < clearly_handed;
      if (mirrored_)
        harvest.note(
            {"mirror",
             "MMPose saves a body's mirror image, which is turned back; ‹mirror=no› keeps it"});
    } else if (std::abs(handed) > clearly_handed && handed * trained < 0) {
      fail(
          "{}: by the way their knees and arms bend, these bodies are the mirror image of those "
          "that the model learnt from; give ‹mirror={}› if they are, or else ‹mirror={}›",
          shown, mirrored_ ? "no" : "yes", mirrored_ ? "yes" : "no");
    }
  }

  std::vector<Piece> pieces_;
  std::shared_ptr<const Spool> spool_;
  std::vector<ClipInfo> infos_;
  LayoutPtr layout_;
  bool mirrored_ = false;
  bool has_confidences_ = false;
  std::map<LayoutPtr, std::vector<int>> places_;  // of our joints in each other layout
};

}  // namespace

std::shared_ptr<const ClipSource> gather_takes(Harvest& harvest, const ReadingRules& rules,
                                               const std::string& shown) {
  return std::make_shared<const GatheredTakes>(harvest, rules, shown);
}

}  // namespace skelkern
