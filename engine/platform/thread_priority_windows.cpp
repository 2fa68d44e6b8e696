#include "engine/platform/thread_priority.hpp"

#include <windows.h>

namespace marionette::platform {

void run_in_background() {
    // Windows lifts a thread that has waited for seconds, so a busy machine cannot starve a save.
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

} // namespace marionette::platform
