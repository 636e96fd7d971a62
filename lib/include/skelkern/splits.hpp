#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace skelkern {

/// Which clips train and which test, by their places in the data.
struct Split {
  std::string name{};
  std::vector<std::size_t> train{};
  std::vector<std::size_t> test{};
};

}  // namespace skelkern
