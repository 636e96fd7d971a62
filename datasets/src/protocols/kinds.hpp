#pragma once

#include "protocols/cohort.hpp"

namespace skelkern {

/// What a protocol is given. It returns a description and splits, which make_protocol checks.
struct ProtocolRequest {
  const Cohort& cohort;
  const ProtocolOptions& options;
};

// For any data: general.cpp
Protocol seeded_halves(const ProtocolRequest& request);
Protocol odd_even_protocol(const ProtocolRequest& request);
Protocol loso_protocol(const ProtocolRequest& request);
Protocol all_halves_protocol(const ProtocolRequest& request);
Protocol k_fold_protocol(const ProtocolRequest& request);
Protocol train_subjects_protocol(const ProtocolRequest& request);
Protocol given_protocol(const ProtocolRequest& request);
bool comes_split(const Cohort& cohort);

// With the lists published for the three small benchmarks: published.cpp
Protocol ten_splits_protocol(const ProtocolRequest& request);
Protocol action_sets_protocol(const ProtocolRequest& request);
bool has_published_splits(const ProtocolRequest& request);

// For NTU RGB+D: ntu.cpp
Protocol xsub_protocol(const ProtocolRequest& request);
Protocol xview_protocol(const ProtocolRequest& request);
Protocol xset_protocol(const ProtocolRequest& request);
Protocol one_shot_protocol(const ProtocolRequest& request);
bool has_ntu_names(const Cohort& cohort);

}  // namespace skelkern
