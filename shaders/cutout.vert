#version 450
#include "scene.glsl"
#include "instance.glsl"
#include "material.glsl"

layout(location = 0) in vec4 position; // The texture coordinates are in the two w.
layout(location = 1) in vec4 normal;
layout(location = 8) in vec4 vertex_colour;

layout(location = 0) out vec3 uv_and_alpha;

void main() {
    uv_and_alpha = vec3(position.w, normal.w, material.alpha * (has(details) && !has(toon) ? vertex_colour.a : 1));
    gl_Position = cameras[0].clip_from_world * (world_from_mesh * vec4(position.xyz, 1));
}
