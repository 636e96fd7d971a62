#pragma once

#include <stdexcept>

namespace skelkern {

/// Bad input or a failed job. The message is written for the person who supplied the input.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A request that no input could satisfy: an unknown preset, a value out of its range.
class UsageError : public Error {
 public:
  using Error::Error;
};

}  // namespace skelkern
