#include "reading/gathered_clips.hpp"

#include <algorithm>

#include "base/fail.hpp"

namespace skelkern {
namespace {

std::string layout_summary(const Piece& piece) {
  const Layout& layout = *piece.clip().layout;
  return fmt::format("{} has {} joints in {}-D ({})", piece.origin, layout.size(), layout.axes,
                     layout.name);
}

}  // namespace

GatheredClips::GatheredClips(Harvest& harvest, std::shared_ptr<const Spool> spool,
                             const std::string& shown)
    : pieces_(std::move(harvest.pieces)), spool_(std::move(spool)) {
  unite_layouts(harvest);
  settle_up_axis(harvest, shown);
  infos_.reserve(pieces_.size());
  for (const auto& piece : pieces_) infos_.push_back(piece.clip());
}

void GatheredClips::unite_layouts(Harvest& harvest) {
  const Piece& widest = *std::max_element(pieces_.begin(), pieces_.end(), [](auto& a, auto& b) {
    return a.clip().layout->size() < b.clip().layout->size();
  });
  layout_ = widest.clip().layout;
  for (auto& piece : pieces_) {
    auto& own = piece.clip().layout;
    if (own == layout_ || *own == *layout_) own = layout_;
    if (own == layout_ || places_.contains(own)) continue;
    if (own->scores != layout_->scores) {
      fail("{} and {} have different score columns; expected the same, in one order", widest.origin,
           piece.origin);
    }
    for (const auto& joint : own->joints) {
      const auto place = layout_->find(joint);
      if (!place || own->axes != layout_->axes) {
        fail(
            "the files hold different skeletons: {}, but {}; read them apart, or pick files "
            "with --pattern",
            layout_summary(widest), layout_summary(piece));
      }
      places_[own].push_back(*place);
    }
    if (own->size() == layout_->size()) continue;
    harvest.warnings.push_back(fmt::format("{}, but {}; its other joints count as missing",
                                           layout_summary(widest), layout_summary(piece)));
  }
}

void GatheredClips::settle_up_axis(Harvest& harvest, const std::string& shown) {
  const UpAxis* judged = nullptr;
  for (auto& piece : pieces_) {
    if (piece.up == nullptr && judged == nullptr) {
      const auto verdict = harvest.posture.judge(harvest.usual_up, layout_->axes);
      if (verdict.up == nullptr) {
        fail("{}: the bodies do not show which axis points up; give --up y, --up -y or --up z",
             shown);
      }
      judged = verdict.up;
      if (!harvest.usual_up.empty() && judged->name != harvest.usual_up) {
        harvest.warnings.push_back(
            fmt::format("{}: the bodies stand along {}, which is taken as up; --up overrides",
                        shown, judged->name));
      }
      harvest.note(
          {"up axis", fmt::format("{}, {}; --up overrides", judged->name, verdict.grounds)});
    }
    if (piece.up == nullptr) piece.up = judged;
    check_up_axis(*piece.up, *layout_);
  }
}

Clip GatheredClips::clip(std::size_t index) const {
  const Piece& piece = pieces_.at(index);
  Clip clip = spool_->get(piece.ticket);
  turn_upright(clip, *piece.up);
  if (clip.layout == layout_) return clip;
  const auto& places = places_.at(clip.layout);
  Clip wide(layout_, clip.people, clip.frames);
  for (int person = 0; person < clip.people; ++person) {
    for (int frame = 0; frame < clip.frames; ++frame) {
      for (int joint = 0; joint < clip.layout->size(); ++joint) {
        const auto point = clip.point(person, frame, joint);
        std::copy(point.begin(), point.end(), wide.point(person, frame, places[joint]).begin());
      }
    }
  }
  clip.layout = layout_;
  clip.coordinates = std::move(wide.coordinates);
  return clip;
}

ChosenClips::ChosenClips(std::shared_ptr<const ClipSource> all, std::vector<std::size_t> places)
    : all_(std::move(all)), places_(std::move(places)) {
  infos_.reserve(places_.size());
  for (const auto place : places_) infos_.push_back(all_->infos()[place]);
}

}  // namespace skelkern
