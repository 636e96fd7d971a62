#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skelkern {

enum class ArrayRole {
  none,
  skip,
  joints,
  labels,
  subjects,
  recordings,
  confidences,
  rate,
  joint_names
};

/// What an array's name says, or the user's `ROLE=NAME` choices say of it.
struct ArrayName {
  ArrayRole role = ArrayRole::none;
  std::string part{};  ///< Its other words, which `X_train` shares with `y_train`.
  bool chosen = false;
  bool must_vary = false;  ///< Or else it is only an id within its own file, as a tracker's is.
};

ArrayName parse_array_name(std::string_view name, const std::vector<std::string>& choices);

/// `X_train`, `Xtrain` and `trainX` all give `train` and `x`, in some order.
std::vector<std::string> words_of_array(std::string_view name);

}  // namespace skelkern
