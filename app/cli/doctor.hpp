#pragma once

namespace marionette::cli {

/// Reports the GPU, display, runtime and headset, and how to fix what is missing. Throws a Failure afterward if the
/// sandbox could not start with its defaults; a missing headset does not count.
void doctor_command();

} // namespace marionette::cli
