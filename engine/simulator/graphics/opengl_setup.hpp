#pragma once

#include "engine/simulator/instance.hpp"

namespace marionette::simulator {

/// As xrGetOpenGLGraphicsRequirementsKHR, for OpenGL's struct or OpenGL ES's.
template <typename Requirements>
XrResult write_opengl_requirements(XrInstance handle, XrSystemId system, Requirements& requirements, XrVersion newest) {
    auto& instance = find<Instance>(handle);
    check_system(system);
    requirements.minApiVersionSupported = XR_MAKE_VERSION(3, 0, 0);
    requirements.maxApiVersionSupported = newest;
    instance.requirements_read.insert(GraphicsApi::opengl);
    return XR_SUCCESS;
}

} // namespace marionette::simulator
