#pragma once

#include "frame/command.hpp"
#include "skelkern/few_shot.hpp"
#include "skelkern/protocols.hpp"

namespace skelkern::cli {

/// --shots, --queries, --episodes, --seed and --protocol, with the given values as their defaults.
void declare_episode_options(Command& command, EpisodeOptions& episodes, ProtocolOptions& protocol);

/// `71.2% ± 0.9`
std::string with_margin(const Estimate& estimate);

}  // namespace skelkern::cli
