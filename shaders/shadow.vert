#version 450
#include "scene.glsl"
#include "instance.glsl"

layout(location = 0) in vec3 position;

void main() {
    gl_Position = cameras[0].clip_from_world * (world_from_mesh * vec4(position, 1));
}
