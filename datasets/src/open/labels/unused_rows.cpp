#include "open/labels/unused_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/text.hpp"
#include "codecs/files/archive_file.hpp"

namespace skelkern {
namespace {

// Paths in the form of side_key, found by how they end.
class PathEnds {
 public:
  void add(std::string_view path) {
    auto key = side_key(is_archive_name(path) ? without_extension(path) : path);
    paths_.emplace(base_name(key), key);
  }

  bool has(std::string_view end) const {
    const auto [first, last] = paths_.equal_range(std::string(base_name(end)));
    return std::any_of(first, last, [&](const auto& path) {
      return ('/' + path.second).ends_with('/' + std::string(end));
    });
  }

 private:
  std::multimap<std::string, std::string> paths_;
};

// The inputs, and what lies in and below the table's own folder.
PathEnds files_around(const Inputs& inputs, const std::filesystem::path& table) {
  namespace fs = std::filesystem;
  constexpr std::size_t most_searched = 200'000;
  PathEnds paths;
  for (std::size_t file = 0; file < inputs.size(); ++file)
    paths.add(inputs.root() + inputs.name(file));
  std::error_code problem;
  fs::recursive_directory_iterator item(fs::absolute(table).parent_path(),
                                        fs::directory_options::skip_permission_denied, problem);
  for (std::size_t seen = 0; !problem && item != fs::end(item) && seen < most_searched;
       item.increment(problem), ++seen) {
    paths.add(item->path().native());
  }
  return paths;
}

}  // namespace

void account_for_rows(const SideTable& table, const Inputs& inputs, const ReadOptions& options,
                      Harvest& harvest) {
  table.check_reach();
  for (const auto& row : table.nameless_rows()) harvest.skip_row(row);
  const auto unused = table.unused_rows();
  if (unused.empty()) return;
  const PathEnds around = files_around(inputs, options.labels);
  PathEnds served;
  for (const auto& origin : table.served()) served.add(origin);

  std::size_t of_other_files = 0;
  std::size_t absent_files = 0;
  std::vector<Skipped> lost;
  for (const auto& [key, rows] : unused) {
    const std::string_view end = around.has(key) ? key : base_name(key);
    if (around.has(end) && !served.has(end)) {
      of_other_files += rows.size();
    } else {
      ++absent_files;
      lost.insert(lost.end(), rows.begin(), rows.end());
    }
  }
  if (of_other_files > 0)
    harvest.note(
        {"labels", fmt::format("{} rows are of files that were not read", of_other_files)});
  std::ranges::sort(lost, natural_less, &Skipped::name);
  // Slips are few: a table that names mostly other files is that of a larger set.
  if (!lost.empty() && (inputs.lone() || absent_files > table.served().size())) {
    harvest.warnings.push_back(fmt::format("{}: {}; {} such rows are left out", lost[0].name,
                                           lost[0].reason, lost.size()));
    harvest.skipped.insert(harvest.skipped.end(), lost.begin(), lost.end());
    return;
  }
  std::vector<Skipped> skipped;
  for (auto& row : lost) table.refuse(std::move(row), skipped);
  for (auto& row : skipped) harvest.skip_row(std::move(row));
}

}  // namespace skelkern
