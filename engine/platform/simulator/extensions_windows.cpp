#include "engine/platform/simulator/extensions_windows.hpp"

#include "engine/simulator/system_extensions.hpp"

namespace marionette::simulator {

std::vector<Extension> system_extensions() {
    return {{performance_counter_extension, 1}};
}

Commands system_commands() {
    return performance_counter_commands();
}

std::unique_ptr<Graphics> bind_system_graphics(const Instance& /*instance*/, const void* /*chain*/) {
    return nullptr;
}

} // namespace marionette::simulator
