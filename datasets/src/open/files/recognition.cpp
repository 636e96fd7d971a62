#include "open/files/recognition.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/files/archive_file.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "formats/formats.hpp"
#include "formats/hdf5/foreign_hdf5.hpp"
#include "open/files/unread_formats.hpp"
#include "open/habits.hpp"
#include "skelkern/dataset.hpp"

namespace skelkern {
namespace {

constexpr std::size_t head_bytes = 1U << 16;
constexpr std::size_t files_sampled = 24;

bool looks_like(const Format& format, const Inputs& inputs, std::size_t file) {
  return format.resembles != nullptr && format.resembles(head_of(inputs, file));
}

std::size_t files_claimed(const Claim& claim) { return claim.files.size(); }

// Benchmarks' file names are proof enough; an extension is not.
bool is_borne_out(const Claim& claim, const Inputs& inputs) {
  if (claim.format->resembles == nullptr || !claim.format->benchmark.empty()) return true;
  auto files = claim.files;
  std::ranges::stable_sort(files, {}, [&](auto file) { return inputs.rank(file); });
  for (std::size_t i = 0; i < files.size(); i += 1 + files.size() / files_sampled) {
    if (looks_like(*claim.format, inputs, files[i])) return true;
  }
  return false;
}

std::vector<Claim> claims_by_name(const Inputs& inputs, std::span<const Format> formats) {
  std::vector<Claim> claims;
  for (const auto& format : formats) claims.push_back({&format});
  for (std::size_t file = 0; file < inputs.size(); ++file) {
    const auto name = lower_case(base_name(inputs.name(file)));
    for (auto& claim : claims) {
      if (claim.format->claims(name)) claim.files.push_back(file);
    }
  }
  std::erase_if(claims, [](const Claim& claim) { return claim.files.empty(); });
  return claims;
}

std::set<std::string_view> stems_of(const Claim& claim, const Inputs& inputs) {
  std::set<std::string_view> stems;
  for (const auto file : claim.files) stems.insert(without_extension(inputs.name(file)));
  return stems;
}

// A file goes to the first format that has a sound claim to it. Of `take.h5` and `take.csv` only
// one is read: the export, unless there are some of the others that have none.
void settle_shared_files(std::vector<Claim>& claims, const Inputs& inputs) {
  for (auto& claim : claims) {
    for (auto& other : claims) {
      if (&other == &claim || !claim.format->benchmark.empty()) continue;
      const std::size_t before = other.files.size();
      if (&claim < &other) {
        std::erase_if(other.files,
                      [&](auto file) { return std::ranges::binary_search(claim.files, file); });
      }
      if (claim.format->yields) {
        const auto stems = stems_of(claim, inputs);
        if (std::ranges::includes(stems_of(other, inputs), stems)) {
          claim.files.clear();
        } else {
          std::erase_if(other.files, [&](auto file) {
            return stems.contains(without_extension(inputs.name(file)));
          });
        }
      }
      if (other.files.size() < before && !is_borne_out(other, inputs)) other.files.clear();
    }
  }
  std::erase_if(claims, [](const Claim& claim) { return claim.files.empty(); });
}

// A benchmark wins over strays of a general format, and so do many files over few.
Claim strongest(std::vector<Claim> claims, const Inputs& inputs, const RunOptions& run) {
  const Claim first = claims.front();
  std::erase_if(claims, [&](const Claim& other) {
    return other.format != first.format &&
           (other.files == first.files || (!first.format->benchmark.empty() &&
                                           other.format->benchmark == first.format->benchmark));
  });
  if (claims.size() == 1) return claims.front();
  std::ranges::stable_sort(claims, std::greater(), files_claimed);
  std::vector<std::string> kinds;
  for (const auto& claim : claims) {
    kinds.push_back(fmt::format("{} ({}, such as {})", claim.format->name, claim.files.size(),
                                inputs.name(claim.files.front())));
  }
  if (!claims[1].format->benchmark.empty() || claims[0].files.size() < 4 * claims[1].files.size()) {
    fail(
        "{}: files of several formats: {}; choose one with ‹format›, or name a folder or file "
        "within it",
        inputs.shown(), joined(kinds));
  }
  run.warn(fmt::format("{}: files of several formats: {}; reading the first. ‹format› chooses",
                       inputs.shown(), joined(kinds)));
  return claims.front();
}

Claim by_content(const Inputs& inputs, std::span<const Format> formats, bool forced) {
  if (forced && (inputs.lone() || inputs.size() == 1)) return {formats.data(), {0}};
  if (!forced && inputs.size() != 1) return {};
  for (const auto& format : formats) {
    Claim claim{&format};
    for (std::size_t file = 0; file < inputs.size(); ++file) {
      if (looks_like(format, inputs, file)) claim.files.push_back(file);
    }
    if (!claim.files.empty()) return claim;
  }
  return {};
}

[[noreturn]] void fail_to_recognise(const Inputs& inputs, const Format* forced) {
  if (inputs.size() == 0) fail("{}: there are no files in it", inputs.shown());
  if (forced != nullptr) {
    fail("{}: no file is in the format {} that ‹format› names", inputs.shown(), forced->name);
  }
  if (!inputs.lone() && is_archive_name(inputs.name(0))) {
    fail("{}: archives within an archive are not opened (the nesting limit is 1); unpack it first",
         inputs.shown());
  }
  if (inputs.lone() && inputs.load(0, 1).file.bytes.empty()) {
    fail("{}: the file is empty", inputs.shown());
  }
  if (inputs.lone() && inputs.shown().ends_with(".partial"))
    fail("{}: an unfinished extraction; run the same extraction again to finish it",
         inputs.shown());
  const auto seen = inputs.lone() ? "it starts with " + excerpt(head_of(inputs, 0))
                                  : "it has files such as " + excerpt(inputs.name(0));
  fail(
      "{}: no skeleton data was recognised; {}. Expected one of the formats {}. ‹format› names one",
      inputs.shown(), seen, joined(format_names()));
}

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const auto& format : all_formats()) names.emplace_back(format.name);
  return names;
}

const Format& format_named(std::string_view name) {
  for (const auto& format : all_formats()) {
    if (letters_of(format.name) == letters_of(name)) return format;
  }
  fail<UsageError>("‹format› is {}; expected one of {}", excerpt(name), joined(format_names()));
}

std::string head_of(const Inputs& inputs, std::size_t file) {
  try {
    return decode_head(inputs.load(file, head_bytes).file);
  } catch (const Error&) {  // reading it will say what is wrong
    return {};
  }
}

std::string form_of_claim(const Claim& claim, const Inputs& inputs) {
  const std::size_t first = claim.files.front();
  const std::string head = head_of(inputs, first);
  if (claim.format->name != "hdf5" || head.empty()) return form_of(claim.format->name, head);
  return form_of_hdf5(
      inputs.load(first, inputs.on_disk(first) ? head_bytes : Inputs::whole_file).file);
}

Claim recognise(Inputs& inputs, const Format* forced, const RunOptions& run) {
  const auto formats = forced != nullptr ? std::span(forced, 1) : all_formats();
  const auto named = claims_by_name(inputs, formats);
  auto sound = named;
  const auto is_general = [](const Claim& claim) { return claim.format->benchmark.empty(); };
  if (!std::ranges::all_of(named, is_general)) std::erase_if(sound, is_general);
  std::erase_if(sound, [&](const Claim& claim) { return !is_borne_out(claim, inputs); });
  for (auto& claim : sound) {
    if (claim.format->is_result == nullptr) continue;
    std::erase_if(claim.files,
                  [&](std::size_t file) { return claim.format->is_result(head_of(inputs, file)); });
  }
  if (sound.size() > 1) settle_shared_files(sound, inputs);
  if (!sound.empty()) return strongest(std::move(sound), inputs, run);
  if (inputs.open_archives()) return recognise(inputs, forced, run);
  if (forced == nullptr) {
    refuse_unread_formats(
        inputs, named.empty() ? 0 : files_claimed(std::ranges::max(named, {}, files_claimed)));
  }
  if (auto claim = by_content(inputs, formats, forced != nullptr); !claim.files.empty()) {
    return claim;
  }
  if (named.empty()) fail_to_recognise(inputs, forced);
  // The likeliest reader gives the most useful complaint.
  return *std::ranges::max_element(named, {}, files_claimed);
}

}  // namespace skelkern
