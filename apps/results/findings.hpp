#pragma once

#include <vector>

#include "output/json.hpp"
#include "skelkern/results.hpp"

// What training found to matter, and what it chose.

namespace skelkern::cli {

/// For each setting that training settled, its values over the splits: `true in 8, false in 2`.
std::vector<Choice> choices_over_splits(const Evaluation& evaluation);
/// Each descriptor's mean share.
std::vector<Influence> influences_over_splits(const Evaluation& evaluation);

Json choices_json(const std::vector<Choice>& choices);
/// The largest first.
Json influences_json(std::vector<Influence> influences);

void print_findings(std::vector<Influence> influences, const std::vector<Choice>& choices);

}  // namespace skelkern::cli
