#include "sample_clips.hpp"

#include "base/random.hpp"

namespace skelkern::testing {

std::vector<Clip> arm_clips(int count) {
  const auto layout = make_layout({.name = "arm",
                                   .joints = {"shoulder", "elbow", "hand"},
                                   .parents = {-1, 0, 1},
                                   .centre = {0},
                                   .limbs = {1, 2}});
  std::vector<Clip> clips;
  for (int index = 0; index < count; ++index) {
    Random random(7, index);
    Clip clip(layout, 1, 5 + index % 4);
    clip.name = "clip " + std::to_string(index);
    clip.label = index % 2 == 0 ? "wave" : "挥手";
    clip.subject = std::to_string(1 + index / 2 % 4);
    for (float& value : clip.coordinates) value = static_cast<float>(random.uniform(-0.02, 0.02));
    for (int frame = 0; frame < clip.frames; ++frame) {
      clip.point(0, frame, 1)[2] += 0.3F;
      clip.point(0, frame, 2)[index % 2] += 0.1F * static_cast<float>(frame);
    }
    clips.push_back(std::move(clip));
  }
  return clips;
}

Recipe arm_recipe() { return Recipe::from_toml("[[descriptor]]\nkind = \"sck\"\norder = 2\n"); }

}  // namespace skelkern::testing
