#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/kind.hpp"
#include "base/mirror_map.hpp"
#include "descriptor/block.hpp"
#include "skeleton/preparation/preparation.hpp"
#include "skelkern/clip.hpp"
#include "tensor/pooling.hpp"

namespace skelkern {

/// A prepared clip, seen from its first person, and where its descriptor goes.
struct Performance {
  const Clip* clip = nullptr;
  float weight = 1;
  float* sum = nullptr;  ///< Gains `weight` times the descriptor.
};

/// Turns clips of one layout into vectors. Nothing in it is fitted to data.
class Descriptor {
 public:
  virtual ~Descriptor() = default;
  virtual void add(std::span<const Performance> batch) const = 0;
  virtual MirrorMap mirror() const = 0;

  const std::vector<Block>& blocks() const { return blocks_; }
  std::size_t size() const {
    return blocks_.empty() ? 0 : blocks_.back().first + blocks_.back().size;
  }

 protected:
  void add_block(Packing packing, std::vector<int> shape, std::vector<int> joints,
                 int joint_side = 0);
  /// Given the place of each block's twin, and how the equal rows of any one block mirror.
  MirrorMap mirrored_blocks(const std::vector<int>& twins, const MirrorMap& rows) const;

 private:
  std::vector<Block> blocks_;
};

/// What a descriptor is made for.
struct Binding {
  LayoutPtr layout{};
  int people = 1;
  bool mirrors = false;                            ///< Whether mirror() will be asked for.
  std::function<void(const std::string&)> note{};  ///< Told what the layout cannot support.
};

/// Gives null if nothing of the descriptor applies.
using DescriptorMaker = std::function<std::unique_ptr<Descriptor>(const Binding&)>;

/// One `[[descriptor]]` of a recipe.
struct DescriptorRecipe {
  std::string kind{};
  std::string name{};
  double weight = 1;
  bool optional = false;  ///< It has no weight unless tuning finds clear evidence for it.
  std::string about{};    ///< What it sees, in plain words.
  Preparation preparation{};
  DescriptorMaker make{};
};

DescriptorRecipe read_descriptor(const Settings& recipe, const Settings& settings);
/// The power normalisation that is done while pooling, with the descriptor's default for γ.
Normalisation read_normalisation(const Settings& settings, double gamma);

/// Further settings for descriptors of any kind, which may change their pooling and their results.
struct DescriptorOption {
  Normalisation (*normalise)(const Settings&, Normalisation);
  DescriptorMaker (*wrap)(const Settings&, DescriptorMaker);
};

/// The tables of kinds, which the toolbox extends before main() begins.
std::vector<Kind<DescriptorMaker>>& descriptor_kinds();
std::vector<DescriptorOption>& descriptor_options();

// Each is defined in the file of its name; HOK is beside SCK, and links beside the profile.
DescriptorMaker read_sck(const Settings& settings);
DescriptorMaker read_dck(const Settings& settings);
DescriptorMaker read_body(const Settings& settings);
DescriptorMaker read_hok(const Settings& settings);
DescriptorMaker read_profile(const Settings& settings);
DescriptorMaker read_links(const Settings& settings);
DescriptorMaker read_hand(const Settings& settings);

}  // namespace skelkern
