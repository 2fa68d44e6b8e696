// What happens on Ctrl-C and other signals. Only a program's own code chooses that, never a library's.
#pragma once

namespace marionette::platform {

/// From now on, a signal that ends the program first deletes the unfinished files, and a file that outgrows
/// the system's limit is a write error.
void clean_up_on_signals();

/// From now on, the first Ctrl-C or termination request only sets `interrupted`, and a closed pipe is a write error.
void catch_interrupts();
[[nodiscard]] bool interrupted();

} // namespace marionette::platform
