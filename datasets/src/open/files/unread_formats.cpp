#include "open/files/unread_formats.hpp"

#include <fmt/format.h>

#include <array>

#include "base/fail.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

struct UnreadFormat {
  std::string_view extensions;
  std::string_view advice;  // {0} is DATA, {1} a new folder, and {2} the first such file
};

// The Python package converts what these messages send to it.
constexpr std::array<UnreadFormat, 5> unread_formats{{
    {"pkl pickle",
     "pickles are not read by this program, as loading one can run code. The Python package takes "
     "only their plain data; convert with: python3 -m skelkern.convert {0} {1}"},
    {"parquet",
     "Parquet is not read by this program, but by the Python package; convert to CSV with: python3 "
     "-m skelkern.convert {0} {1}"},
    {"pt pth",
     "PyTorch's files are pickles, and loading one can run code; save the tensor with "
     "numpy.save(name, tensor.numpy())"},
    {"slp",
     "a project of SLEAP is not read, but its export is; make that with: sleap-convert --format "
     "analysis {2}"},
    {"xlsx xls ods", "workbooks are not read; save the sheet as CSV"},
}};

}  // namespace

void refuse_unread_formats(const Inputs& inputs, std::size_t rivals) {
  for (const auto& [extensions, advice] : unread_formats) {
    std::vector<std::size_t> files;
    for (std::size_t file = 0; file < inputs.size(); ++file) {
      if (is_one_of(extension_of(inputs.name(file)), extensions)) files.push_back(file);
    }
    if (files.empty() || files.size() <= rivals) continue;
    std::string_view data = inputs.shown();
    while (data.size() > 1 && data.ends_with('/')) data.remove_suffix(1);
    // The new folder is named apart from the data, so that it never lies within it.
    const auto stem = inputs.lone() ? without_extension(data) : data;
    const auto folder = stem.ends_with('.') ? fmt::format("{}/../converted", stem)
                                            : fmt::format("{}_converted", stem);
    fail("{}: {}", inputs.shown(),
         fmt::format(fmt::runtime(advice), shell_word(data), shell_word(folder),
                     shell_word(inputs.source(files.front()).string())));
  }
}

}  // namespace skelkern
