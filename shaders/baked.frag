#version 450
#include "scene.glsl"

layout(location = 0) in vec3 colour;

layout(location = 0) out vec4 result;

void main() {
    // A trace of noise breaks up the bands that eight bits leave in a sky.
    const float dither = fine ? 0.995 + 0.01 * fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) : 1;
    result = vec4(colour * dither, 1);
}
