#version 450

layout(binding = 0) uniform sampler2D coverage;

layout(location = 0) in vec2 texture_position;
layout(location = 1) in vec4 tint;

layout(location = 0) out vec4 result;

void main() {
    result = tint * textureLod(coverage, texture_position, 0).r;
}
