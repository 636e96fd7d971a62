#pragma once

#include <filesystem>
#include <string_view>

namespace skelkern {

/// Writes as the library does: whole or not at all, through a link, and with the permissions of
/// the file that it replaces.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Throws the Error that writing `file` would, so that it can come before any long work.
void check_writable(const std::filesystem::path& file);

/// Removes what unfinished outputs have on disk, and lets no more be finished. For a process that
/// is about to end; safe in a signal handler.
void discard_unfinished_outputs() noexcept;

}  // namespace skelkern
