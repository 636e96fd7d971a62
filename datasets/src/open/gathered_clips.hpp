#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <algorithm>
#include "open/files/harvest.hpp"

namespace skelkern {

/// The pieces of a harvest as clips of one layout, upright.
class GatheredClips final : public ClipSource {
 public:
  /// Takes the pieces, and adds to the notes and warnings. Fails if the layouts differ by more
  /// than order and absent joints, or if the up axis is unclear.
  GatheredClips(Harvest& harvest, const ReadingRules& rules, const std::string& shown);

  LayoutPtr layout() const override { return layout_; }
  std::span<const ClipInfo> infos() const override { return infos_; }
  Clip clip(std::size_t index) const override;
  const std::vector<LabelledSpan>& spans(std::size_t index) const { return pieces_[index].spans; }
  /// The up axis, if it was judged from the bodies.
  const UpAxis* judged_up() const { return judged_up_; }
  bool has_stills() const { return std::ranges::any_of(pieces_, &Piece::still); }
  bool mirrored() const { return mirrored_; }

 private:
  void unite_layouts(Harvest& harvest);
  void judge_up_axis(Harvest& harvest, const ReadingRules& rules, const Piece& piece,
                     const std::string& shown);
  void settle_mirror(Harvest& harvest, const ReadOptions& options, const std::string& shown);

  std::vector<Piece> pieces_;
  std::shared_ptr<const Spool> spool_;
  std::vector<ClipInfo> infos_;
  LayoutPtr layout_;
  const UpAxis* judged_up_ = nullptr;
  bool mirrored_ = false;
  std::map<LayoutPtr, std::vector<int>> places_;  // of each other layout's joints in ours
};

/// Some of another source's clips.
class ChosenClips final : public ClipSource {
 public:
  ChosenClips(std::shared_ptr<const ClipSource> all, std::vector<std::size_t> places);

  LayoutPtr layout() const override { return all_->layout(); }
  std::span<const ClipInfo> infos() const override { return infos_; }
  Clip clip(std::size_t index) const override { return all_->clip(places_.at(index)); }

 private:
  std::shared_ptr<const ClipSource> all_;
  std::vector<std::size_t> places_;
  std::vector<ClipInfo> infos_;
};

}  // namespace skelkern
