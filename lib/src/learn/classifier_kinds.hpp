#pragma once

#include "learn/learner.hpp"

// The kinds of classifier beside the linear SVM: how each is read from a recipe and from a model.

namespace skelkern {

using ClassifierPtr = std::shared_ptr<const Classifier>;
using ColumnsPtr = std::shared_ptr<const Columns>;

// distance_learner.cpp and distance_classifier.cpp
LearnerMaker read_nearest(const Settings& settings);
LearnerMaker read_distance_svm(const Settings& settings);
ClassifierPtr load_distance_classifier(const Record& record, const ColumnsPtr& columns,
                                       int classes);

// subspace.cpp
LearnerMaker read_subspace(const Settings& settings);
ClassifierPtr load_subspace_classifier(const Record& record, const ColumnsPtr& columns,
                                       int classes);

// sparse.cpp
LearnerMaker read_sparse(const Settings& settings);
ClassifierPtr load_sparse_classifier(const Record& record, const ColumnsPtr& columns, int classes);

}  // namespace skelkern
