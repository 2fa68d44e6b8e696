#version 450

layout(binding = 0) uniform sampler2D panel;

layout(location = 0) in vec2 texture_position;

layout(location = 0) out vec4 result;

void main() {
    result = texture(panel, texture_position);
}
