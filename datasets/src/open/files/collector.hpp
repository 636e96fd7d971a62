#pragma once

#include "open/files/harvest.hpp"
#include "open/rules.hpp"

namespace skelkern {

/// Where the clips of one Collector come from.
struct Origin {
  std::string name{};   ///< The file without its extension, or the group.
  std::string shown{};  ///< For messages.
  PathPattern::Fields fields{};
  std::string path{};  ///< `name`, after the folders above it.
};

/// The Sink for one file or group.
class Collector final : public Sink {
 public:
  Collector(const ReadingRules& rules, const Origin& origin, Harvest& harvest)
      : rules_(rules), origin_(origin), harvest_(harvest) {}

  void add(Footage footage) override;
  void skip(std::string name, std::string reason) override;
  void warn(std::string message) override;
  void note(std::string topic, std::string text) override;

 private:
  void identify(Recording& recording) const;
  bool normalise(Footage& footage);
  bool label(Recording& recording);
  void cut(const Clip& whole, Cut stretch, Piece& piece);
  void drop(const std::string& name, const std::string& reason);

  const ReadingRules& rules_;
  const Origin& origin_;
  Harvest& harvest_;
};

}  // namespace skelkern
