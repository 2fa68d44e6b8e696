#include "engine/platform/simulator/extensions_windows.hpp"

#include "engine/simulator/system_extensions.hpp"

namespace marionette::simulator {

std::vector<Extension> system_extensions() {
    return {{d3d11_extension, 9}, {d3d12_extension, 9}, {performance_counter_extension, 1}};
}

Commands system_commands() {
    return joined({d3d11_setup_commands(), d3d12_setup_commands(), performance_counter_commands()});
}

std::unique_ptr<Graphics> bind_system_graphics(const Instance& instance, const void* chain) {
    std::unique_ptr<Graphics> graphics = bind_d3d11(instance, chain);
    return graphics ? std::move(graphics) : bind_d3d12(instance, chain);
}

} // namespace marionette::simulator
