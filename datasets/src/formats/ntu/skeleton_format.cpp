// NTU RGB+D as its authors distribute it: a `.skeleton` file for each clip.

#include <set>

#include "base/fail.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/formats.hpp"
#include "formats/ntu/skeleton_file.hpp"

namespace skelkern::ntu {
namespace {

std::string_view stem_of(std::string_view file) { return without_extension(base_name(file)); }

// The sample that a text names, with nothing added.
std::string exact_sample(std::string_view text) {
  const auto sample = Sample::named(text);
  return sample && sample->name().size() == text.size() ? sample->name() : "";
}

// The official lists start with two lines of prose.
std::set<std::string> listed_samples(const InputFile& list) {
  std::set<std::string> samples;
  for (Lines lines(list); lines.next();) {
    if (auto name = exact_sample(stem_of(trimmed(lines.line()))); !name.empty()) {
      samples.insert(std::move(name));
    }
  }
  if (!samples.empty()) return samples;
  fail(
      "{}: expected NTU's list of missing samples, with a name like S001C002P005R002A008 on each "
      "line",
      list.shown());
}

void leave_out_missing_samples(Reading& reading) {
  const auto apply = [&](const InputFile& list) {
    const auto samples = listed_samples(list);
    reading.leave_out(
        [&](std::string_view file) { return samples.contains(exact_sample(stem_of(file))); },
        "in the list of samples with missing skeletons");
    reading.account().notes.push_back(
        {"missing samples", fmt::format("as listed in {}", base_name(list.name))});
  };
  if (reading.take_labels(apply) || reading.names().size() == 1) return;
  reading.side_files(
      [](std::string_view name) {
        return extension_of(name) == "txt" && lower_case(name).find("missing") != std::string::npos;
      },
      [&](const InputFile& list) {
        try {
          apply(list);
          if (letters_of(list.name).find("missingskeletons") == std::string::npos)
            reading.run().warn(list.shown() + " is taken for a list of samples to leave out");
        } catch (const Error& error) {
          reading.run().warn(fmt::format("{}; ignored", error.what()));
        }
      });
}

// Such as `S001C001P001R001A001 (1).skeleton`, beside its original.
void leave_out_copies(Reading& reading) {
  std::set<std::string> originals;
  for (const auto& file : reading.names()) originals.insert(exact_sample(stem_of(file)));
  reading.leave_out(
      [&](std::string_view file) {
        const auto sample = Sample::named(stem_of(file));
        return sample && exact_sample(stem_of(file)).empty() && originals.contains(sample->name());
      },
      "a copy of another sample");
}

// Three lines of 1, 1 and 10 fields, unless the first frames are empty, and then `25`.
bool resembles_skeleton_file(std::string_view head) {
  if (!number_in(take_word(head))) return false;
  std::string_view bodies = take_word(head);
  while (bodies == "0") bodies = take_word(head);
  for (int field = 0; field < 10; ++field) {
    if (!number_in(take_word(head))) return false;
  }
  return has_shape(bodies, "#") && take_word(head) == "25" &&
         (head.starts_with('\r') || head.starts_with('\n'));
}

void read_skeleton_file(const InputFile& file, Sink& sink) {
  const std::string_view stem = stem_of(file.name);
  const auto sample = Sample::named(stem);
  std::string_view text = file.bytes;
  if (!sample && !number_in(take_word(text)) && !resembles_skeleton_file(decode_head(file))) {
    fail<StrayFile>("{}:1: expected the frame count of an NTU skeleton file", file.shown());
  }
  SkeletonFile parsed = parse_skeleton_file(file);
  Clip clip = clip_of(find_actors(std::move(parsed.tracks)), parsed.frames);
  if (sample) {
    clip.name = sample->name().append(stem.substr(sample->name().size()));
    clip.label = class_name(sample->action);
    clip.subject = std::to_string(sample->performer);
  }
  sink.note("people", "two at most, the one who moves most first; ghosts are dropped");
  sink.add(std::move(clip), {.up = "y", .metres = 1, .exact = true});
}

void read_skeleton_files(Reading& reading) {
  leave_out_missing_samples(reading);
  leave_out_copies(reading);
  reading.each_file(read_skeleton_file);
}

}  // namespace
}  // namespace skelkern::ntu

namespace skelkern {

Format ntu_skeleton_format() {
  return {.name = "ntu",
          .benchmark = "ntu",
          .claims = [](std::string_view name) { return name.ends_with(".skeleton"); },
          .resembles = ntu::resembles_skeleton_file,
          .read = ntu::read_skeleton_files};
}

}  // namespace skelkern
