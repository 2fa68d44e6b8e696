#version 450

layout(push_constant) uniform Canvas { vec2 canvas_size; };

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 in_atlas;
layout(location = 2) in vec4 srgb_colour;

layout(location = 0) out vec2 texture_position;
layout(location = 1) out vec4 tint;

void main() {
    tint = vec4(srgb_colour.rgb, 1) * srgb_colour.a;
    texture_position = in_atlas;
    gl_Position = vec4(position / canvas_size * 2 - 1, 0, 1);
}
