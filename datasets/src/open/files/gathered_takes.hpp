#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <algorithm>
#include "open/files/harvest.hpp"
#include "open/rules.hpp"

namespace skelkern {

/// The pieces of a harvest as whole takes of one layout, upright.
class GatheredTakes final : public ClipSource {
 public:
  /// Takes the pieces, and adds to the notes and warnings. Fails if the layouts differ by more
  /// than order and absent joints, or if the up axis is unclear.
  GatheredTakes(Harvest& harvest, const ReadingRules& rules, const std::string& shown);

  LayoutPtr layout() const override { return layout_; }
  std::span<const ClipInfo> infos() const override { return infos_; }
  Clip clip(std::size_t index) const override { return part(index, 0, infos_.at(index).frames); }
  Clip part(std::size_t index, int first, int count) const override;
  bool has_confidences() const override { return has_confidences_; }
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
  bool has_confidences_ = false;
  std::map<LayoutPtr, std::vector<int>> places_;  // of our joints in each other layout
};

}  // namespace skelkern
