#include "engine/platform/platform.hpp"

#include <pthread.h>

namespace marionette::platform {

void run_on_deep_stack(std::function<void()> work) {
    constexpr std::size_t stack_size = std::size_t{256} << 20; // Only the pages that are touched take memory.
    const auto run = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    if (pthread_t thread{}; pthread_create(&thread, &attributes, run, &work) == 0) {
        pthread_join(thread, nullptr);
    } else {
        work();
    }
    pthread_attr_destroy(&attributes);
}

} // namespace marionette::platform
