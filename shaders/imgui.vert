#version 450

layout(push_constant) uniform Canvas { vec2 canvas_size; };

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 in_atlas;
layout(location = 2) in vec4 srgb_colour;

layout(location = 0) out vec2 texture_position;
layout(location = 1) out vec4 tint;

void main() {
    const vec3 c = srgb_colour.rgb;
    const vec3 linear = mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
    tint = vec4(linear, 1) * srgb_colour.a;
    texture_position = in_atlas;
    gl_Position = vec4(position / canvas_size * 2 - 1, 0, 1);
}
