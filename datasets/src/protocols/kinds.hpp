#pragma once

#include "protocols/cohort.hpp"

namespace skelkern {

// A protocol returns a description and splits, which make_protocol checks.

// For any data: general.cpp
Protocol seeded_halves(const Cohort& cohort);
Protocol odd_even_protocol(const Cohort& cohort);
Protocol loso_protocol(const Cohort& cohort);
Protocol all_halves_protocol(const Cohort& cohort);
Protocol k_fold_protocol(const Cohort& cohort);
Protocol train_subjects_protocol(const Cohort& cohort);
Protocol given_protocol(const Cohort& cohort);
bool comes_split(const Cohort& cohort);

// With the lists published for the three small benchmarks: published.cpp
Protocol ten_splits_protocol(const Cohort& cohort);
Protocol action_sets_protocol(const Cohort& cohort);
bool has_published_splits(const Cohort& cohort);

// For NTU RGB+D: ntu.cpp
Protocol xsub_protocol(const Cohort& cohort);
Protocol xview_protocol(const Cohort& cohort);
Protocol xset_protocol(const Cohort& cohort);
Protocol one_shot_protocol(const Cohort& cohort);
bool has_ntu_names(const Cohort& cohort);

}  // namespace skelkern
