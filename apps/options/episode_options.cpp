#include "options/episode_options.hpp"

#include <fmt/core.h>

#include "frame/table.hpp"

namespace skelkern::cli {

void declare_episode_options(Command& command, EpisodeOptions& episodes,
                             ProtocolOptions& protocol) {
  command.option("--shots", "K", &episodes.shots, "Clips of each class to train on")
      .within({1, 10000})
      .show_default();
  command.option("--queries", "N", &episodes.queries, "Clips of each class to test on, at most")
      .within({1, 10000})
      .show_default();
  command.option("--episodes", "N", &episodes.episodes, "How many times to draw them")
      .within({2, 100000})
      .show_default();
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
