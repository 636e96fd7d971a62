#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace skelkern {

/// Which clips train and which test, by their places in the data.
struct Split {
  std::string name{};
  std::vector<std::size_t> train{};
  std::vector<std::size_t> test{};
};

/// A way of testing on clips that the model has not seen.
struct Protocol {
  std::string name{};
  std::string description{};    ///< What it came to on this data, in a sentence.
  std::vector<Split> splits{};  ///< No two have the same name.
  /// The sets of clips that are one performance, if their coordinates have been searched.
  std::optional<std::vector<std::vector<std::size_t>>> copies{};
};

}  // namespace skelkern
