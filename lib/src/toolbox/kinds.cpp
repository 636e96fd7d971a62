#include "toolbox/kinds.hpp"

#include "recogniser/recipe_plan.hpp"

namespace skelkern {

// Runs before any of a program's own globals are made. Nothing calls it, so whatever links the
// toolbox is told to keep it by name: see CMakeLists.txt.
extern "C" [[gnu::constructor(101)]] void skelkern_add_toolbox() {
  descriptor_kinds().push_back({"kernel-maps", read_kernel_maps});
  descriptor_options().push_back(curves_option);
  learner_kinds().push_back({"subspace", read_subspace, "directions"});
  learner_kinds().push_back({"nearest", read_nearest, "neighbours"});
  learner_kinds().push_back({"distance-svm", read_distance_svm, "width"});
  learner_kinds().push_back({"sparse", read_sparse, "ratio"});
  classifier_kinds().push_back({"subspace", load_subspace_classifier});
  classifier_kinds().push_back({"distance", load_distance_classifier});
  classifier_kinds().push_back({"sparse", load_sparse_classifier});
  presets().insert({
#include "presets.inc"
  });
}

}  // namespace skelkern
