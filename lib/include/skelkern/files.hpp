#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "skelkern/model.hpp"

// Every file here is HDF5 and appears whole or not at all: a call that fails leaves an earlier file
// as it was. The same input gives the same bytes.
namespace skelkern {

/// The file alone is enough to predict.
void save(const Model& model, const std::filesystem::path& file);
/// Throws Error for a file that is damaged, of another kind, or from a newer skelkern.
Model load_model(const std::filesystem::path& file);

/// The bytes of the file that save() would write. Neither of these two touches the disk.
std::string model_to_bytes(const Model& model);
/// As load_model. Errors speak of `name`.
Model model_from_bytes(std::string_view bytes, const std::string& name = "the model's bytes");

/// One of `count` nearly equal runs of clips, counted from 1.
struct Shard {
  int number = 1;
  int count = 1;
};

struct ExtractOptions {
  Shard shard{};
  std::string benchmark{};  ///< Dataset::benchmark(), so that the file keeps its usual protocol.
};

/// What a feature file was given.
struct Extraction {
  std::size_t clips = 0;
  std::size_t dimensions = 0;
  std::size_t resumed = 0;  ///< Clips that an interrupted run had already described.
};

/// Writes each clip's descriptors, in flat memory. The work lies in `FILE.partial` until it is
/// done; if the process dies or a callback throws, the same call later goes on from there.
Extraction extract(const ClipSource& clips, const Recipe& recipe, const std::filesystem::path& file,
                   const ExtractOptions& options = {}, const RunOptions& run = {});

/// Joins all the shards of one extraction, given in any order, into the file that one run would
/// have written. Whole files of one recipe are joined too, their clips sorted by name.
Extraction merge_features(std::span<const std::filesystem::path> parts,
                          const std::filesystem::path& file, const RunOptions& run = {});

/// False for anything else, even a folder or nothing at all. Throws Error for damaged HDF5.
bool is_feature_file(const std::filesystem::path& file);
/// The recipe that a feature file was made with.
Recipe recipe_of_features(const std::filesystem::path& file);
/// The part of its data that a feature file holds: 1 of 1 if it is whole.
Shard shard_of_features(const std::filesystem::path& file);

/// `clips`, which must outlive the result, joined to a feature file: train() and evaluate() then
/// read its rows rather than make them again. Answers are the same either way, since a row is used
/// only for the same descriptors of the same coordinates. A feature file holds its own clips too,
/// and open_dataset reads them.
std::unique_ptr<ClipSource> with_features(const ClipSource& clips,
                                          const std::filesystem::path& file);

}  // namespace skelkern
