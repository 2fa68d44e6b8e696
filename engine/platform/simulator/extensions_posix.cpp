#include "engine/platform/simulator/extensions_posix.hpp"

#include "engine/simulator/system_extensions.hpp"

namespace marionette::simulator {

std::vector<Extension> system_extensions() {
    return {{opengl_es_extension, 8}, {egl_extension, 2}, {timespec_extension, 1}};
}

Commands system_commands() {
    return joined({opengl_es_commands(), timespec_commands()});
}

std::unique_ptr<Graphics> bind_system_graphics(const Instance& /*instance*/, const void* /*chain*/) {
    return nullptr;
}

} // namespace marionette::simulator
