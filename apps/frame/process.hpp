#pragma once

#include <functional>
#include <span>
#include <string>

namespace skelkern::cli {

/// The whole of a program's `main`: sets the process up, runs `body` on the arguments after the
/// program's name, and turns what it throws into a message and the exit code.
int run_program(int argc, char** argv,
                const std::function<void(std::span<const std::string>)>& body) noexcept;

}  // namespace skelkern::cli
