#pragma once

namespace skelkern::cli {

/// OpenBLAS's pthread build starts a spinning thread for each core as it is loaded, before `main`
/// can read --threads, and the library never uses them. So a program that links this function
/// shows one core while its libraries load, and must call it first thing to get the rest back.
void reveal_cores();

}  // namespace skelkern::cli
