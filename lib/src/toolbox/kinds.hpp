#pragma once

#include "descriptor/descriptor.hpp"
#include "learn/learner.hpp"

// How each of the toolbox's kinds is read from a recipe, and from a model.

namespace skelkern {

DescriptorMaker read_kernel_maps(const Settings& settings);
/// The settings `spectral` and `entrywise`, and their η.
extern const DescriptorOption curves_option;

LearnerMaker read_nearest(const Settings& settings);
LearnerMaker read_distance_svm(const Settings& settings);
LearnerMaker read_subspace(const Settings& settings);
LearnerMaker read_sparse(const Settings& settings);

ClassifierPtr load_distance_classifier(const Record& record, const ColumnsPtr& columns,
                                       int classes);
ClassifierPtr load_subspace_classifier(const Record& record, const ColumnsPtr& columns,
                                       int classes);
ClassifierPtr load_sparse_classifier(const Record& record, const ColumnsPtr& columns, int classes);

}  // namespace skelkern
