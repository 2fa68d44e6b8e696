// XR_KHR_opengl_es_enable. Its swapchains are made as OpenGL's are.

#include "engine/platform/simulator/extensions_posix.hpp"
#include "engine/simulator/graphics/opengl_setup.hpp"

#include <epoxy/egl.h> // For the types that OpenXR uses beside OpenGL ES.

#define XR_USE_GRAPHICS_API_OPENGL_ES
#include <openxr/openxr_platform.h>

namespace marionette::simulator {
namespace {

XrResult get_requirements(XrInstance handle, XrSystemId system, XrGraphicsRequirementsOpenGLESKHR* output) {
    return write_opengl_requirements(handle, system, checked(output, XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_ES_KHR),
                                     XR_MAKE_VERSION(3, 2, 0));
}

} // namespace

Commands opengl_es_commands() {
    return {SIMULATOR_EXTENSION_COMMAND(xrGetOpenGLESGraphicsRequirementsKHR, get_requirements, opengl_es_extension)};
}

} // namespace marionette::simulator
