#pragma once

namespace marionette::platform {

/// From now on, waking the calling thread does not take a core from one that is in the middle of a frame. On Linux,
/// threads and processes that it starts inherit this.
void run_in_background();

} // namespace marionette::platform
