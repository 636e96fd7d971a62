#pragma once

#include "codecs/files/inputs.hpp"
#include "open/files/collector.hpp"
#include "open/files/memory_gate.hpp"
#include "open/files/recognition.hpp"
#include "reading/format.hpp"

namespace skelkern {

/// Runs a format over its files, and gathers what they give in the order of their names.
class FileReading final : public Reading {
 public:
  FileReading(const Inputs& inputs, const Claim& claim, ReadingRules& rules, const RunOptions& run);

  const ReadOptions& options() const override { return rules_.options; }
  const RunOptions& run() const override { return run_; }
  const LayoutChooser& layouts() const override { return rules_.layouts; }
  Account& account() override { return account_; }
  std::vector<std::string> names() const override;
  void peek(const Look& look) override;
  void leave_out(const NameTest& unwanted, const std::string& reason) override;
  int side_files(const NameTest& wanted, const Look& look) override;
  bool take_labels(const Look& look) override;
  void each_file(const std::function<void(const InputFile&, Sink&)>& parse) override;
  void each_group(const GroupKey& key,
                  const std::function<void(std::span<const InputFile>, Sink&)>& parse) override;
  bool adopt(const Opener& open) override;

  /// The clips that adopt() took, in place of a harvest.
  const std::shared_ptr<const ClipSource>& adopted() const { return adopted_; }
  /// Lists the files that nothing has read, and hands everything over.
  Harvest finish();

 private:
  using Parser = std::function<void(std::span<const InputFile>, Sink&)>;
  struct Job {
    std::string key{};
    std::vector<std::size_t> files{};
  };

  std::optional<PathPattern::Fields> pattern_fields(const Job& job) const;
  Harvest run_job(const Job& job, const Parser& parse) const;
  void load_side_table();
  LoadedFile load(std::size_t file) const;
  void run_jobs(const std::vector<Job>& jobs, const Parser& parse);

  const Inputs& inputs_;
  ReadingRules& rules_;
  const RunOptions& run_;
  std::vector<std::size_t> files_;
  std::vector<bool> used_;
  bool streams_;
  bool labels_taken_ = false;
  Account account_;
  Harvest harvest_;
  mutable MemoryGate gate_;
  std::shared_ptr<const ClipSource> adopted_;
};

}  // namespace skelkern
