#version 450
#include "scene.glsl"
#include "light.glsl"
#include "shading.glsl"

layout(binding = 5) uniform sampler2D panel_picture;

layout(location = 0) in vec3 surface;
layout(location = 1) in vec3 to_eye;
layout(location = 2) in vec3 in_shadow_map;
layout(location = 3) in vec3 light;
layout(location = 4) flat in vec4 colour_and_glow;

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

// Satin plastic, for less than pbr.frag costs: a rough surface reflects much the same light as it scatters.
vec3 shade_solid(vec3 colour) {
    const vec3 view = normalize(to_eye);
    // The back of a sheet is lit as a front. A smooth outline turns only a little away, and is left alone.
    const vec3 outward = normalize(surface);
    const vec3 normal = shading == model && dot(outward, view) < -0.3 ? -outward : outward;
    const vec3 sun = sunlit(in_shadow_map) * max(dot(normal, toward_sun.xyz), 0) * sunlight.rgb;
    const float facing = max(dot(normal, view), 0);
    float gloss = max(dot(normal, normalize(toward_sun.xyz + view)), 0);
    for (int squaring = 0; squaring < 5; ++squaring) {
        gloss *= gloss;
    }
    // Sides that face the viewer get a little more, which keeps shapes readable where the sun does not reach.
    const vec3 scattered = colour * (light * (0.8 + 0.5 * facing) + sun + colour_and_glow.a);
    return tone_map(scattered + 0.14 * gloss * sun + 0.3 * fifth_power(1 - facing) * light);
}

vec3 light_on_floor() {
    float lit = 1 + colour_and_glow.a;
    if (all(lessThan(abs(in_shadow_map.xy - 0.5), vec2(0.5)))) { // Most of the floor is beyond the shadow map.
        lit *= sunlit(in_shadow_map);
    }
    return ambient_up.rgb + lit * toward_sun.y * sunlight.rgb;
}

vec3 shade_floor(vec3 colour) {
    const vec2 tiles = surface.xz * 2; // Half a metre each.
    const vec2 joint = lines(tiles, fwidth(tiles), vec2(0.02));
    const float tone = fine ? 0.94 + 0.12 * scatter(floor(tiles)) : 1;
    const float pool_of_light = 0.55 + 0.6 / (1 + 0.05 * dot(surface.xz, surface.xz));
    return colour * (tone * pool_of_light * (1 - 0.5 * max(joint.x, joint.y))) * light_on_floor();
}

vec3 shade_deck(vec3 colour) {
    const vec2 planks_a_metre = vec2(1 / 0.2, 1 / 2.5);
    vec2 at = surface.xz * planks_a_metre;
    const vec2 per_pixel = fwidth(at);
    const float row = floor(at.x);
    at.y += row * 0.382; // The ends are staggered.
    const vec2 gap = lines(at, per_pixel, 0.007 * planks_a_metre);
    const float board = scatter(vec2(row, floor(at.y)));
    float tone = 1 + (board - 0.5) * 0.3 * clamp(1.5 - 2 * per_pixel.x, 0, 1);
    if (fine) {
        const float across = at.x * 9 + board * 20 + 0.6 * sin(at.y * 11 + board * 40 + at.x * 4);
        tone *= 1 + (abs(fract(across) - 0.5) - 0.25) * 0.3 * clamp(1 - 16 * per_pixel.x, 0, 1); // The grain.
    }
    const vec3 sheen = fine ? 0.3 * fifth_power(1 - normalize(to_eye).y) * ambient_up.rgb : 0.03 * ambient_up.rgb;
    return (colour * tone * light_on_floor() + sheen) * (1 - 0.7 * max(gap.x, gap.y));
}

void main() {
    const vec3 colour = colour_and_glow.rgb;
    if (shading == solid || shading == model) {
        result = vec4(shade_solid(colour), 1);
    } else if (shading == floor_tiles) {
        result = vec4(shade_floor(colour), 1);
    } else if (shading == deck) {
        result = vec4(shade_deck(colour), 1);
    } else if (shading == glowing || shading == x_ray) {
        result = vec4(colour, 1);
    } else if (shading == baked || shading == backdrop) {
        // A trace of noise breaks up the bands that eight bits leave in a sky.
        const float dither = fine ? 0.995 + 0.01 * fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) : 1;
        result = vec4(light * dither, 1);
    } else if (shading == ghost) {
        const float opacity = mix(0.6, 0.25, abs(dot(normalize(surface), normalize(to_eye))));
        result = vec4(shade_solid(colour), 1) * opacity;
    } else if (shading == mirror) {
        result = vec4(colour, 1) * 0.05;
    } else if (shading == contact) {
        const float inside = max(1 - 4 * dot(surface.xy, surface.xy), 0);
        result = vec4(0, 0, 0, colour_and_glow.a * inside * inside * inside);
    } else {
        const vec4 encoded = texture(panel_picture, surface.xy, -0.5); // The bias keeps text crisp at a slant.
        result = vec4(pow(encoded.rgb, vec3(2.2)), encoded.a);
    }
}
