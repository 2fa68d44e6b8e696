#version 450
#extension GL_EXT_multiview : require
#include "scene.glsl"
#include "camera.glsl"
#include "instance.glsl"

layout(location = 0) in vec3 position;

void main() {
    gl_Position = this_camera().clip_from_world * (world_from_mesh * vec4(position, 1));
}
