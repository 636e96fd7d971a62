#pragma once

#include <functional>
#include <span>
#include <string>

namespace skelkern::cli {

/// The whole of a program's `main`: sets the process up, runs `body` on the arguments after the
/// program's name, and turns what it throws into a message and the exit code.
int run_program(int argc, char** argv,
                const std::function<void(std::span<const std::string>)>& body) noexcept;

/// OpenBLAS's pthread build starts a spinning thread for each core as it is loaded, before `main`
/// can read --threads, and the library never uses them. So a program that links this function
/// shows one core while its libraries load, and must call it first thing to get the rest back.
void reveal_cores();

}  // namespace skelkern::cli
