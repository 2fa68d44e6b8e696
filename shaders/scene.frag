#version 450
#include "scene.glsl"
#include "shadow.glsl"
#include "shading.glsl"
#include "solid.glsl"

layout(binding = 5) uniform sampler2D panel_picture;

layout(location = 0) in vec3 surface;
layout(location = 1) in vec3 to_eye;
layout(location = 2) in vec3 in_shadow_map;
layout(location = 3) in vec3 shade;
layout(location = 4) in vec3 sunned;
layout(location = 5) flat in vec4 colour_and_glow;

layout(location = 0) out vec4 result;

// How much of this pixel the lines at whole coordinates cover. Lines under a pixel wide fade instead of flickering.
vec2 lines(vec2 at, vec2 per_pixel, vec2 width) {
    const vec2 pixels = 1 / (per_pixel + 1e-6); // For each unit.
    const vec2 to_line = abs(fract(at + 0.5) - 0.5);
    return clamp((0.5 * width - to_line) * pixels + 0.5, vec2(0), min(width * pixels, 1));
}

// From 0 to 1, with no pattern that the eye finds from one whole cell to the next.
float scatter(vec2 cell) {
    return fract(dot(cell, vec2(0.7549, 0.5698)) + cell.x * (cell.y * 0.31 + cell.x * 0.137));
}

vec3 shade_solid() {
    if (!fine) {
        return shade + sunlit(in_shadow_map) * sunned;
    }
    const SolidLight light = light_solid(colour_and_glow, normalize(surface), normalize(to_eye), shade);
    return tone_map(light.in_shade + sunlit(in_shadow_map) * light.from_sun);
}

vec3 lit_floor() {
    float lit = 1;
    // Most of a floor is beyond the shadow map.
    if (shading != open_deck && all(lessThan(abs(in_shadow_map.xy - 0.5), vec2(0.5)))) {
        lit = sunlit(in_shadow_map);
    }
    return shade + lit * sunned;
}

vec3 shade_floor() {
    const vec2 tiles = surface.xz * 2; // Half a metre each.
    const vec2 joint = lines(tiles, fwidth(tiles), vec2(0.02));
    const float tone = fine ? 0.94 + 0.12 * scatter(floor(tiles)) : 1;
    const float pool_of_light = 0.55 + 0.6 / (1 + 0.05 * dot(surface.xz, surface.xz));
    return lit_floor() * (tone * pool_of_light * (1 - 0.5 * max(joint.x, joint.y)));
}

vec3 shade_deck() {
    const vec2 planks_a_metre = vec2(1 / 0.2, 1 / 2.5);
    vec2 at = surface.xz * planks_a_metre;
    const vec2 per_pixel = fwidth(at);
    const float row = floor(at.x);
    at.y += row * 0.382; // The ends are staggered.
    const vec2 gap = lines(at, per_pixel, 0.007 * planks_a_metre);
    const float board = scatter(vec2(row, floor(at.y)));
    if (!fine) {
        return lit_floor() * ((0.87 + 0.26 * board) * (1 - 0.7 * gap.x));
    }
    const float wander = abs(fract(at.y * 1.7 + board * 7 + at.x * 0.6) - 0.5);
    const float grain = (abs(fract(at.x * 9 + board * 20 + 2.5 * wander) - 0.5) - 0.25) * max(1 - 16 * per_pixel.x, 0);
    const float tone = 1 + 0.3 * ((board - 0.5) * clamp(1.5 - 2 * per_pixel.x, 0, 1) + grain);
    const float sheen = 0.01 + 0.1 * fifth_power(1 - to_eye.y * inversesqrt(dot(to_eye, to_eye)));
    return (lit_floor() * tone + sheen) * (1 - 0.7 * max(gap.x, gap.y));
}

void main() {
    if (shading == solid || shading == model) {
        result = vec4(shade_solid(), 1);
    } else if (shading == floor_tiles) {
        result = vec4(shade_floor(), 1);
    } else if (is_deck) {
        result = vec4(shade_deck(), 1);
    } else if (shading == glowing || shading == x_ray) {
        result = vec4(colour_and_glow.rgb, 1);
    } else if (shading == ghost) {
        const float opacity = mix(0.6, 0.25, abs(dot(normalize(surface), normalize(to_eye))));
        result = vec4(shade_solid(), 1) * opacity;
    } else if (shading == contact) {
        const float inside = max(1 - 4 * dot(surface.xy, surface.xy), 0);
        result = vec4(0, 0, 0, colour_and_glow.a * inside * inside * inside);
    } else {
        const vec4 encoded = texture(panel_picture, surface.xy, -0.5); // The bias keeps text crisp at a slant.
        result = vec4(pow(encoded.rgb, vec3(2.2)), encoded.a);
    }
}
