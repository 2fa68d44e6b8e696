#version 450
#extension GL_EXT_multiview : require
// The setting has most of a frame's vertices, so it gets shaders that do as little as they can.
#include "scene.glsl"
#include "camera.glsl"
#include "shading.glsl"

layout(location = 0) in vec3 position;
layout(location = 8) in vec3 vertex_colour;

layout(location = 0) out vec3 colour;

void main() {
    const Camera camera = this_camera();
    colour = vertex_colour;
    gl_Position = camera.clip_from_world * vec4(shading == backdrop ? position + camera.position.xyz : position, 1);
}
