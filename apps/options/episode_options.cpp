#include "options/episode_options.hpp"

#include <fmt/core.h>

#include "output/table.hpp"

namespace skelkern::cli {

void declare_episode_options(Command& command, EpisodeOptions& episodes,
                             ProtocolOptions& protocol) {
  command.number("--shots", "K", &episodes.shots, {1, 10000}, "Clips of each class to train on");
  command.number("--queries", "N", &episodes.queries, {1, 10000},
                 "Clips of each class to test on, at most");
  command.number("--episodes", "N", &episodes.episodes, {2, 100000}, "How many times to draw them");
  command.option("--seed", "N", &episodes.seed, "For the draws").show_default();
  command
      .option(
          "--protocol", "NAME", &protocol.name,
          "Which subjects give the shots and which the queries; by default the data's usual way")
      .one_of(protocol_names());
}

std::string with_margin(const Estimate& estimate) {
  return fmt::format("{} ± {:.1f}", percent(estimate.mean), 100 * estimate.margin);
}

}  // namespace skelkern::cli
