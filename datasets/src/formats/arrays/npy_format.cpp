// NumPy's .npy: a file for each clip or stack of clips, with any labels in arrays beside it; or a
// folder for each clip with a file for each frame.

#include <algorithm>
#include <deque>
#include <set>

#include "base/fail.hpp"
#include "codecs/npy_header.hpp"
#include "codecs/text/words.hpp"
#include "formats/arrays/named_arrays.hpp"
#include "formats/formats.hpp"
#include "formats/frame_files.hpp"

namespace skelkern {
namespace {

bool is_npy_name(std::string_view name) { return extension_of(name) == "npy"; }

StoredArray array_in_file(const InputFile& file, std::string_view bytes) {
  return npy_array(std::string(without_extension(base_name(file.name))), file.shown(), bytes);
}

// The arrays that describe others, such as y.npy beside X.npy, folder by folder.
class NpyCompanions {
 public:
  explicit NpyCompanions(Reading& reading) : choices_(reading.options().columns) {
    if (is_npy_name(reading.options().labels.native())) {
      reading.take_labels([&](const InputFile& file) {
        if (!given_.emplace().add(kept(file), {ArrayRole::labels}))
          fail("{}: expected a list of labels, or a one-hot row for each", file.shown());
      });
    }
    const auto is_wanted = [&](std::string_view name) {
      const ArrayRole role = is_npy_name(name) ? name_of(name).role : ArrayRole::none;
      return role == ArrayRole::labels || role == ArrayRole::subjects;
    };
    if (!given_) reading.side_files(is_wanted, [&](const InputFile& file) { take(file); });
    for (const auto& name : reading.names()) {
      if (!is_wanted(name)) ++arrays_in_folder_[std::string(folder_of(name))];
    }
  }

  bool has(const InputFile& file) const {
    const ArrayName name = name_of(file.name);
    return (name.chosen && name.role == ArrayRole::skip) || taken_.contains(file.shown());
  }

  ArrayFacts facts_for(const StoredArray& array, const InputFile& file, Sink& sink) const {
    const ArrayName name = name_of(file.name);
    if (given_) return given_->facts_for(array, name, true, sink);
    const auto found = folders_.find(place_of(file));
    if (found == folders_.end()) return {};
    const auto others = arrays_in_folder_.find(std::string(folder_of(file.name)));
    const bool alone =
        name.role == ArrayRole::joints && others != arrays_in_folder_.end() && others->second == 1;
    return found->second.facts_for(array, name, alone, sink);
  }

 private:
  static std::string place_of(const InputFile& file) {
    return std::filesystem::path(file.shown()).parent_path().lexically_normal().string();
  }

  ArrayName name_of(std::string_view file) const {
    return parse_array_name(without_extension(base_name(file)), choices_);
  }

  StoredArray kept(const InputFile& file) {
    return array_in_file(file, bytes_.emplace_back(file.bytes));
  }

  void take(const InputFile& file) {
    if (folders_[place_of(file)].add(kept(file), name_of(file.name))) taken_.insert(file.shown());
  }

  std::vector<std::string> choices_;
  std::deque<std::string> bytes_;
  std::optional<Companions> given_;
  std::map<std::string, Companions> folders_;
  std::map<std::string, int> arrays_in_folder_;
  std::set<std::string> taken_;
};

void read_clip_array(const InputFile& file, const NpyCompanions& companions, const Reading& reading,
                     Sink& sink) {
  if (companions.has(file)) return;
  const StoredArray array = array_in_file(file, file.bytes);
  array.check();
  if (array.count() == 0) fail<StrayFile>("{}: the array is empty", file.shown());
  const auto shape = squeezed(array.shape);
  if (array.shape.size() < 2 || shape.empty() || (shape.size() == 1 && array.shape[0] != 1)) {
    fail<StrayFile>(
        "{}: an array of shape {}, which is one frame or a list; expected frames × values. For a "
        "file a frame, name the folder that holds them",
        file.shown(), shape_text(array.shape));
  }
  ArrayFacts facts = companions.facts_for(array, file, sink);
  facts.name = without_extension(file.name);
  deliver_array(array, facts, reading, sink);
}

void read_frame_arrays(std::span<const InputFile> files, const Reading& reading, Sink& sink) {
  std::vector<StoredArray> frames;
  std::vector<std::string> names;
  for (const auto& file : files) {
    StoredArray frame = array_in_file(file, file.bytes);
    frame.check();
    if (frame.count() == 0) continue;  // no body was found in this frame
    if (!is_one_frame(squeezed(frame.shape))) {
      fail("{}: an array of shape {}; expected one frame, as in the files around it", file.shown(),
           shape_text(frame.shape));
    }
    if (!frames.empty() && squeezed(frame.shape) != squeezed(frames.front().shape)) {
      fail("{}: an array of shape {}; expected a frame of the same shape as {}", file.shown(),
           shape_text(frame.shape), names.front());
    }
    frames.push_back(std::move(frame));
    names.push_back(file.name);
  }
  if (names.empty()) fail<StrayFile>("{}: the arrays of this clip are empty", files[0].shown());
  StoredArray whole = frames.front();
  whole.shape.insert(whole.shape.begin(), frames.size());
  whole.numbers = [&] {
    std::vector<float> values;
    for (const auto& frame : frames) std::ranges::copy(frame.numbers(), std::back_inserter(values));
    return values;
  };
  sink.note("arrays", "a file for each frame");
  deliver_array(whole, {.frame_numbers = frame_numbers_in(names)}, reading, sink);
}

void read_npy(Reading& reading) {
  const auto vote = [](const InputFile& file) {
    const auto header = parse_npy_header(file.bytes, file.name);
    return header.count() == 0 ? 0 : is_one_frame(squeezed(header.shape)) ? 1 : -1;
  };
  if (!reading.options().axes.empty() || !has_a_file_a_frame(reading, is_npy_name, vote)) {
    const NpyCompanions companions(reading);
    return reading.each_file([&](const InputFile& file, Sink& sink) {
      read_clip_array(file, companions, reading, sink);
    });
  }
  reading.leave_out([](std::string_view name) { return !frame_number_in(name); },
                    "its name has no frame number");
  reading.each_group(clips_of_frame_files(reading.names()),
                     [&](std::span<const InputFile> files, Sink& sink) {
                       read_frame_arrays(files, reading, sink);
                     });
}

}  // namespace

Format npy_format() {
  return {.name = "npy", .claims = is_npy_name, .resembles = starts_as_npy, .read = read_npy};
}

}  // namespace skelkern
