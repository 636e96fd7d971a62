#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codecs/files/archive_file.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"
#include "open/files/collector.hpp"
#include "open/files/memory_gate.hpp"
#include "open/files/passes.hpp"
#include "open/habits.hpp"
#include "open/labels/side_table.hpp"

namespace skelkern {
namespace {

// A message starts with its file, which a list of skipped files has already given.
std::string reason_after(std::string_view message, std::string_view shown) {
  if (!message.starts_with(shown)) return std::string(message);
  message.remove_prefix(shown.size());
  if (message.starts_with(": ")) return std::string(message.substr(2));
  return message.starts_with(':') ? "line " + std::string(message.substr(1)) : std::string(message);
}

bool has_composed_names(const ClipInfo& clip) {
  return composed(clip.label) == clip.label && composed(clip.subject) == clip.subject;
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            const Reading::NameTest& wanted) {
  std::vector<std::filesystem::path> found;
  std::error_code problem;
  for (std::filesystem::directory_iterator item(folder, problem), end; !problem && item != end;
       item.increment(problem)) {
    const auto name = base_name(item->path().native());
    if (!name.starts_with('.') && wanted(name)) found.push_back(item->path());
  }
  std::sort(found.begin(), found.end());
  return found;
}

// Runs a format over its files, and gathers what they give in the order of their names.
class FileReading final : public Reading {
 public:
  FileReading(const Inputs& inputs, const Claim& claim, Pass& pass, const RunOptions& run)
      : inputs_(inputs),
        pass_(pass),
        run_(run),
        files_(claim.files),
        used_(inputs.size()),
        streams_(claim.format->streams) {
    for (const auto file : files_) used_[file] = true;
    for (const auto& link : inputs.broken_links()) {
      harvest_.skipped.push_back({link, "a link to nothing in the archive"});
      harvest_.warnings.push_back(
          fmt::format("{}: {} is a link to nothing in the archive; skipped", inputs.shown(), link));
    }
    for (const auto& [name, error] : inputs.damaged_archives()) {
      if (!rules_.options.skip_bad) fail("{}. ‹skip_bad› reads the other archives", error);
      harvest_.skipped.push_back({name, "a damaged archive"});
      harvest_.damaged.push_back(error);
    }
    if (pass_.account.benchmark.empty()) return;
    // A benchmark's file has one content, so the same path twice is an archive downloaded twice.
    std::set<std::string_view> seen;
    leave_out([&](std::string_view name) { return !seen.insert(name).second; },
              "a copy from another archive");
  }

  const ReadOptions& options() const override { return rules_.options; }
  const RunOptions& run() const override { return run_; }
  const LayoutChooser& layouts() const override { return rules_.layouts; }
  Account& account() override { return pass_.account; }

  std::vector<std::string> names() const override {
    std::vector<std::string> names;
    names.reserve(files_.size());
    for (const auto file : files_) names.push_back(inputs_.name(file));
    return names;
  }

  void peek(const Look& look) override {
    if (!files_.empty()) look(load(files_.front()).file);
  }

  void leave_out(const NameTest& unwanted, const std::string& reason) override {
    std::erase_if(files_, [&](std::size_t file) {
      if (!unwanted(inputs_.name(file))) return false;
      harvest_.skipped.push_back({inputs_.name(file), reason});
      harvest_.files.push_back(inputs_.source(file));
      return true;
    });
  }

  int side_files(const NameTest& wanted, const Look& look) override {
    int count = 0;
    for (std::size_t file = 0; file < inputs_.size(); ++file) {
      if (!wanted(base_name(inputs_.name(file)))) continue;
      used_[file] = true;
      if (!pass_.account.benchmark.empty() && file > 0 &&
          inputs_.name(file) == inputs_.name(file - 1))
        continue;
      look(inputs_.load(file).file);
      harvest_.files.push_back(inputs_.source(file));
      ++count;
    }
    if (inputs_.folder().empty()) return count;
    for (const auto& folder : {inputs_.folder(), inputs_.folder() / ".."}) {
      if (count > 0) break;
      for (const auto& path : files_in(folder, wanted)) {
        look(load_file(path, rules_.options.encoding).file);
        harvest_.files.push_back(path);
        ++count;
      }
    }
    return count;
  }

  bool take_labels(const Look& look) override {
    const auto& path = rules_.options.labels;
    if (path.empty()) return false;
    labels_taken_ = true;
    look(load_labels(path).file);
    return true;
  }

  void each_file(const std::function<void(const InputFile&, Sink&)>& parse) override {
    load_side_table();
    std::vector<Job> jobs;
    jobs.reserve(files_.size());
    for (const auto file : files_)
      jobs.push_back({std::string(without_extension(inputs_.name(file))), {file}});
    run_jobs(jobs,
             [&](std::span<const InputFile> files, Sink& sink) { parse(files.front(), sink); });
  }

  void each_group(const GroupKey& key, const Parser& parse) override {
    load_side_table();
    std::vector<Job> jobs;
    std::map<std::string, std::size_t> places;
    for (const auto file : files_) {
      const auto [place, added] = places.emplace(key(inputs_.name(file)), jobs.size());
      if (added) jobs.push_back({place->first});
      jobs[place->second].files.push_back(file);
    }
    run_jobs(jobs, parse);
  }

  bool adopt(const Opener& open) override {
    const auto& given = rules_.options;
    if (files_.size() != 1 || rules_.windows.wanted() || rules_.pattern || !given.labels.empty() ||
        !given.up.empty() || !given.units.empty() || rules_.aspect != 1 || given.rate != 0 ||
        rules_.usual_rate != 0 || given.habits.contains(habits::given_up) || given.stills ||
        given.mirror.value_or(false)) {
      return false;
    }
    const auto clips = open(load(files_[0]).file);
    if (!clips || (given.min_confidence && clips->has_confidences()) ||
        !std::ranges::all_of(clips->infos(), has_composed_names))
      return false;
    harvest_.files.push_back(inputs_.source(files_[0]));
    pass_.adopted = clips;
    return true;
  }

  // Lists the files that nothing has read.
  void finish() {
    for (std::size_t file = 0; file < inputs_.size(); ++file) {
      if (used_[file]) continue;
      const auto& name = inputs_.name(file);
      const bool packed = is_archive_name(name);
      harvest_.skipped.push_back({name, packed ? "an archive beside the data"
                                               : "not in the format " + pass_.account.format});
      if (packed)
        harvest_.warnings.push_back(name + " is not opened, since unpacked data lies beside it");
    }
    auto& files = harvest_.files;
    files.erase(std::unique(files.begin(), files.end()), files.end());  // the members of an archive
  }

 private:
  struct Job {
    std::string key{};
    std::vector<std::size_t> files{};
  };

  // It is no data, even if it lies among them.
  LoadedFile load_labels(const std::filesystem::path& path) {
    harvest_.files.push_back(path);
    for (std::size_t file = 0; file < inputs_.size(); ++file) {
      std::error_code absent;
      if (inputs_.on_disk(file) && inputs_.source(file).filename() == path.filename() &&
          std::filesystem::equivalent(inputs_.source(file), path, absent)) {
        used_[file] = true;
        std::erase(files_, file);
      }
    }
    return load_file(path, rules_.options.encoding);
  }

  void load_side_table() {
    if (labels_taken_ || rules_.options.labels.empty()) return;
    labels_taken_ = true;
    rules_.side_table = read_side_tables(
        rules_.options, [&](const std::filesystem::path& path) { return load_labels(path); });
  }

  LoadedFile load(std::size_t file) const {
    return inputs_.load(file, streams_ && inputs_.on_disk(file) ? 1U << 16 : Inputs::whole_file);
  }

  Harvest run_job(const Job& job, const Parser& parse) const {
    const std::string& first = inputs_.name(job.files.front());
    const auto& pattern = rules_.pattern;
    auto fields = pattern ? pattern->match(inputs_.root() + first) : PathPattern::Fields{};
    if (!fields) fields = pattern->match(inputs_.root() + job.key);
    if (!fields) {
      const auto message =
          fmt::format("{} does not match ‹pattern={}›", first, rules_.options.pattern);
      return {.skipped = {{first, "does not match ‹pattern›"}},
              .warnings = {message + "; skipped"},
              .first_refusal = message};
    }
    const auto root = std::string_view(inputs_.root());
    Origin origin{
        job.key.empty() ? std::string(base_name(root.substr(0, root.size() - 1))) : job.key, first,
        *fields, inputs_.root() + job.key};
    if (origin.path.ends_with('/')) origin.path.pop_back();
    const auto refusal = [&](const Error& error) {
      return Harvest{.skipped = {{job.files.size() > 1 ? origin.name : first,
                                  reason_after(error.what(), origin.shown)}},
                     .first_refusal = error.what()};
    };
    try {
      auto order = first_places(job.files.size());
      std::ranges::stable_sort(order, {}, [&](auto at) { return inputs_.rank(job.files[at]); });
      std::vector<InputFile> files(order.size());
      std::vector<FileBuffer> buffers;
      std::size_t bytes = 0;
      for (const auto place : order) {
        auto loaded = load(job.files[place]);
        bytes += streams_ ? 0 : loaded.file.bytes.size();
        files[place] = std::move(loaded.file);
        buffers.push_back(std::move(loaded.buffer));
      }
      origin.shown = files.size() > 1 ? files[0].place + job.key : files[0].shown();
      const auto room = gate_.admit(bytes, origin.shown);
      return collect(rules_, origin, [&](Sink& sink) { parse(files, sink); });
    } catch (const UsageError&) {
      throw;
    } catch (const OutOfRoom&) {
      throw;
    } catch (const StrayFile& error) {
      auto harvest = refusal(error);
      harvest.stray = true;
      harvest.warnings.push_back(harvest.first_refusal + "; skipped");
      return harvest;
    } catch (const Error& error) {
      if (!rules_.options.skip_bad) {
        const bool advised = !error.settings().empty();
        if (advised || job.files.size() == files_.size()) throw;
        fail("{}. ‹skip_bad› reads the other files", error.what());
      }
      auto harvest = refusal(error);
      harvest.damaged.push_back(harvest.first_refusal);
      return harvest;
    }
  }

  void run_jobs(const std::vector<Job>& jobs, const Parser& parse) {
    auto order = first_places(jobs.size());
    std::ranges::stable_sort(order, {}, [&](auto job) { return inputs_.rank(jobs[job].files[0]); });
    // Every thread unpacks the whole of a solid archive, so more of them only add work.
    RunOptions run = run_;
    if (inputs_.solid()) run.threads = std::min(thread_count(run), 2);
    std::vector<Harvest> harvests(jobs.size());
    parallel_for(jobs.size(), run, "reading", [&](std::size_t index) {
      harvests[order[index]] = run_job(jobs[order[index]], parse);
    });
    harvest_.pieces.reserve(jobs.size());
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      for (const auto file : jobs[job].files) {
        if (!harvests[job].stray || !inputs_.on_disk(file))
          harvest_.files.push_back(inputs_.source(file));
      }
      harvest_.absorb(std::move(harvests[job]));
    }
  }

  const Inputs& inputs_;
  Pass& pass_;
  ReadingRules& rules_ = *pass_.rules;
  Harvest& harvest_ = pass_.harvest;
  const RunOptions& run_;
  std::vector<std::size_t> files_;
  std::vector<bool> used_;
  bool streams_;
  bool labels_taken_ = false;
  mutable MemoryGate gate_{rules_.memory};
};

}  // namespace

Pass read_once(const Inputs& inputs, const Claim& claim, const ReadOptions& options,
               const LayoutOption& layout, const RunOptions& run) {
  Pass pass{std::make_unique<ReadingRules>(options, run, layout)};
  pass.account = {std::string(claim.format->name), std::string(claim.format->benchmark)};
  FileReading reading(inputs, claim, pass, run);
  claim.format->read(reading);
  reading.finish();
  return pass;
}

}  // namespace skelkern
