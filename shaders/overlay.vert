#version 450

// Each is a corner and a size, from 0 to 1.
layout(push_constant) uniform Quad {
    vec4 in_texture;
    vec4 on_screen;
};

layout(location = 0) out vec2 texture_position;

const vec2 corners[6] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};

void main() {
    const vec2 corner = corners[gl_VertexIndex];
    texture_position = in_texture.xy + corner * in_texture.zw;
    gl_Position = vec4((on_screen.xy + corner * on_screen.zw) * 2 - 1, 0, 1);
}
