#include "engine/platform/thread_priority.hpp"

#include <pthread.h>

namespace marionette::platform {

void run_in_background() {
    // It keeps its fair share, so a busy machine cannot starve a save. If this is refused, it only runs as others do.
    const sched_param no_priority{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &no_priority);
}

} // namespace marionette::platform
