#include <algorithm>
#include <filesystem>
#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/files/archive_file.hpp"
#include "codecs/text/words.hpp"
#include "open/labels/side_key.hpp"
#include "open/labels/side_table.hpp"

namespace skelkern {
namespace {

// Paths in the form of side_key, found by how they end.
class PathEnds {
 public:
  void add(std::string_view path) {
    auto key = side_key(is_archive_name(path) ? without_extension(path) : path);
    paths_.emplace(base_name(key), key);
    if (const auto video = video_key(key); video != key) paths_.emplace(base_name(video), video);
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

void SideTable::account_for_rows(const Inputs& inputs, const std::filesystem::path& path,
                                 Harvest& harvest) const {
  PathEnds served;
  for (const auto& origin : served_) served.add(origin);
  if (const auto common = entries_.find(""); common != entries_.end() && served_.size() > 1) {
    const auto fault =
        fmt::format("{}: no column names the file, so every row would apply to all {} recordings",
                    shown_, served_.size());
    const auto names_one = [&](const Entry& row) { return served.has(side_key(row.label)); };
    if (std::ranges::all_of(common->second, names_one))
      fail("{}; its labels are their names, so give ‹columns=file=NAME› for that column", fault);
    // A column that was not understood may have said which recording each row is of.
    if (!unused_.empty()) {
      fail("{0}; give ‹columns=file={1}› if that column names it, or else ‹columns=skip={1}›",
           fault, unused_.front());
    }
    if (is_of_one_recording_)
      fail("{}; give ‹labels› a folder with a table for each, named as it is", fault);
  }
  for (const auto& row : left_out_) harvest.skip_row(row);
  if (used_.size() == entries_.size()) return;
  const PathEnds around = files_around(inputs, path);

  std::size_t of_other_files = 0;
  std::size_t absent_files = 0;
  std::vector<Skipped> lost;
  for (const auto& [key, rows] : entries_) {
    if (used_.contains(&rows)) continue;
    const std::string_view end = around.has(key) ? key : base_name(key);
    if (around.has(end) && !served.has(end)) {
      of_other_files += rows.size();
      continue;
    }
    ++absent_files;
    for (const Entry& row : rows)
      lost.push_back({row.where, excerpt(row.file) + " names no file of its own among the data"});
  }
  if (of_other_files > 0)
    harvest.note(
        {"labels", fmt::format("{} rows are of files that were not read", of_other_files)});
  std::ranges::sort(lost, natural_less, &Skipped::name);
  // Slips are few: a table that names mostly other files is that of a larger set.
  if (!lost.empty() && (inputs.lone() || absent_files > served_.size())) {
    harvest.warnings.push_back(fmt::format("{}: {}; {} such rows are left out", lost[0].name,
                                           lost[0].reason, lost.size()));
    harvest.skipped.insert(harvest.skipped.end(), lost.begin(), lost.end());
    return;
  }
  for (auto& row : lost) harvest.skip_row(refused(std::move(row)));
}

}  // namespace skelkern
