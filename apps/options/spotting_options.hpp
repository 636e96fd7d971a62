#pragma once

#include <filesystem>

#include "frame/command.hpp"
#include "options/input_options.hpp"
#include "results/event_scores.hpp"

namespace skelkern::cli {

/// --overlap, for whatever compares events with spans.
Option declare_overlap(Command& command, double& overlap);

/// A model that is to find actions in whole recordings, and the options to read them with.
struct SpottingSetup {
  SpottingSetup(const std::filesystem::path& model_path, const InputOptions& input,
                const RunOptions& run);

  Model model;
  ReadOptions options;
};

/// `given`, for reading recordings uncut.
ReadOptions uncut(ReadOptions given);

/// Warns of spans that the model could not find.
void print_comparison(const EventTrial& trial, std::span<const Segmentation> found,
                      const std::filesystem::path& data, const Job& job);

}  // namespace skelkern::cli
