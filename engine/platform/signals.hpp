// What happens on Ctrl-C and other signals. Only a program's own code chooses that, never a library's.
#pragma once

#include <filesystem>

namespace marionette::platform {

/// From now on, a signal that ends the program first deletes the files that `remove_if_killed` was given, and a file
/// that outgrows the system's limit is a write error.
void clean_up_on_signals();

/// From now on, the first Ctrl-C or termination request only sets `interrupted`, and a closed pipe is a write error.
void catch_interrupts();
[[nodiscard]] bool interrupted();

/// `path` must stay alive and unchanged until it is given to `keep_if_killed`.
void remove_if_killed(const std::filesystem::path& path);
void keep_if_killed(const std::filesystem::path& path);

} // namespace marionette::platform
