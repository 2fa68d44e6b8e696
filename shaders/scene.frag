#version 450
#include "scene.glsl"

layout(constant_id = 2) const bool textured = true; // For a model.

layout(binding = 1) uniform sampler2DShadow shadow_map;
layout(binding = 2) uniform sampler2D picture; // The panel, or a model's texture.

layout(location = 0) in vec3 world_position;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec3 to_eye;
layout(location = 3) in vec3 in_shadow_map;
layout(location = 4) in vec2 texture_position;
layout(location = 5) flat in vec4 colour_and_glow;

layout(location = 0) out vec4 result;

const vec3 sunlight = vec3(0.86, 0.80, 0.70);
const vec3 from_above = vec3(0.46, 0.50, 0.58);
const vec3 from_below = vec3(0.27, 0.24, 0.22);

float sunlit() {
    if (!fine) {
        return textureLod(shadow_map, in_shadow_map, 0);
    }
    // The mean of three by three bilinear taps, which weighs four texels each way by 1 - f, 1, 1 and f. One tap
    // between two texels can give them any weights, so two by two are enough.
    const vec2 size = textureSize(shadow_map, 0), texel = 1 / size;
    const vec2 at = in_shadow_map.xy * size - 0.5;
    const vec2 f = fract(at), low = 2 - f, high = 1 + f;
    const vec2 first = (floor(at) - 0.5 + 1 / low) * texel, second = (floor(at) + 1.5 + f / high) * texel;
    const float z = in_shadow_map.z;
    return (low.y * (low.x * textureLod(shadow_map, vec3(first, z), 0) +
                     high.x * textureLod(shadow_map, vec3(second.x, first.y, z), 0)) +
            high.y * (low.x * textureLod(shadow_map, vec3(first.x, second.y, z), 0) +
                      high.x * textureLod(shadow_map, vec3(second, z), 0))) / 9;
}

// Most of the floor is beyond the shadow map, and lit.
float floor_sunlit() {
    float lit = 1;
    if (all(lessThan(abs(in_shadow_map.xy - 0.5), vec2(0.5)))) {
        lit = sunlit();
    }
    return lit;
}

// How much of this pixel the lines at whole coordinates cover. Lines under a pixel wide fade instead of flickering.
float grid(vec2 at, float width) {
    const vec2 pixels = 1 / (fwidth(at) + 1e-6); // For each unit.
    const vec2 to_line = abs(fract(at + 0.5) - 0.5);
    const vec2 covered = clamp((0.5 * width - to_line) * pixels + 0.5, vec2(0), min(width * pixels, 1));
    return max(covered.x, covered.y);
}

vec3 shade_solid(vec3 colour) {
    const vec3 view = normalize(to_eye);
    // The back of a sheet is lit as a front. A smooth outline turns only a little away, and is left alone.
    const vec3 outward = normalize(world_normal);
    const vec3 normal = material == model && dot(outward, view) < -0.3 ? -outward : outward;
    const vec3 light = cameras[0].position.xyz;
    const float sun = sunlit() * max(dot(normal, light), 0);
    const float facing = max(dot(normal, view), 0);
    // Sides that face the viewer get a little more, which keeps shapes readable where the sun does not reach.
    const vec3 ambient = mix(from_below, from_above, 0.5 + 0.5 * normal.y) * (0.7 + 0.45 * facing);
    float gloss = max(dot(normal, normalize(light + view)), 0);
    for (int squaring = 0; squaring < 5; ++squaring) {
        gloss *= gloss;
    }
    return colour * (ambient + sun * sunlight + colour_and_glow.a) + 0.09 * gloss * sun;
}

vec3 shade_floor(vec3 colour) {
    const vec2 tiles = world_position.xz * 2; // Half a metre each.
    const vec2 tile = floor(tiles);
    const float tone = fine ? 0.94 + 0.12 * fract(dot(tile, vec2(0.7549, 0.5698)) + tile.x * tile.y * 0.31) : 1;
    const float pool_of_light = 0.45 + 0.55 / (1 + 0.05 * dot(world_position.xz, world_position.xz));
    return colour * (tone * pool_of_light * (1 - 0.5 * grid(tiles, 0.02))) * (from_above + 0.8 * floor_sunlit() * sunlight);
}

vec3 shade_wall(vec3 colour) {
    if (!fine) {
        const float height = world_position.y;
        return colour * (0.62 + height * (0.36 - 0.085 * height) - 0.006 * dot(world_position.xz, world_position.xz));
    }
    const vec2 on_wall = texture_position;
    const float sideways = 1 - 0.012 * on_wall.x * on_wall.x;
    const float upward = mix(0.62 + on_wall.y * (0.36 - 0.085 * on_wall.y), 0.8, colour_and_glow.a);
    return colour * (sideways * upward * (1 - 0.22 * grid(on_wall * 0.5, 0.008)));
}

void main() {
    const vec3 colour = colour_and_glow.rgb;
    if (material == solid || (material == model && !textured)) {
        result = vec4(shade_solid(colour), 1);
    } else if (material == floor_tiles) {
        result = vec4(shade_floor(colour), 1);
    } else if (material == wall) {
        result = vec4(shade_wall(colour), 1);
    } else if (material == glowing || material == x_ray) {
        result = vec4(colour, 1);
    } else if (material == model) {
        const vec4 texel = texture(picture, texture_position);
        if (texel.a < 0.25) {
            discard;
        }
        result = vec4(shade_solid(colour * texel.rgb), 1);
    } else if (material == ghost) {
        const float opacity = mix(0.6, 0.25, abs(dot(normalize(world_normal), normalize(to_eye))));
        result = vec4(shade_solid(colour), 1) * opacity;
    } else if (material == mirror) {
        result = vec4(colour, 1) * 0.1;
    } else {
        const vec4 encoded = texture(picture, texture_position, -0.5); // The bias keeps text crisp at a slant.
        result = vec4(pow(encoded.rgb, vec3(2.2)), encoded.a);
    }
}
