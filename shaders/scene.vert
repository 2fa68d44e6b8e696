#version 450
#extension GL_EXT_multiview : require
#include "scene.glsl"
#include "instance.glsl"
#include "shading.glsl"
#include "solid.glsl"
#include "vertex.glsl"

layout(location = 0) out vec3 surface; // A solid's normal, a floor's position, or a sheet's texture coordinates.
layout(location = 1) out vec3 to_eye;
layout(location = 2) out vec3 in_shadow_map;
layout(location = 3) out vec3 shade;  // Its colour where the sun does not reach. For a fine solid, the ambient light.
layout(location = 4) out vec3 sunned; // What the sun adds to that colour.
layout(location = 5) flat out vec4 colour_and_glow;

void main() {
    const Camera camera = this_camera();
    vec3 point = (world_from_mesh * vec4(position.xyz, 1)).xyz;
    surface = vec3(position.xy, 0);
    to_eye = camera.position.xyz - point;
    in_shadow_map = vec3(0);
    shade = vec3(0);
    sunned = vec3(0);
    colour_and_glow = instance_colour_and_glow;
    if (is_solid) {
        surface = normal_in_world();
        in_shadow_map = place_in_shadow_map(point, surface);
        shade = ambient_light(surface);
        if (!fine) { // Lit at its vertices alone.
            const SolidLight light = light_solid(colour_and_glow, surface, normalize(to_eye), shade);
            shade = tone_map(light.in_shade);
            sunned = tone_map(light.in_shade + light.from_sun) - shade;
        }
    } else if (shading == floor_tiles || is_deck) {
        surface = point;
        in_shadow_map = place_in_shadow_map(point, vec3(0, 1, 0));
        shade = (colour_and_glow.rgb + (is_deck && !fine ? 0.03 : 0)) * ambient_up.rgb;
        sunned = colour_and_glow.rgb * sunlight.rgb * (toward_sun.y * (1 + colour_and_glow.a));
    } else if (shading == panel) { // In place of a colour, it has the part of its texture to show.
        surface.xy = colour_and_glow.xy + colour_and_glow.zw * vec2(0.5 + position.x, 0.5 - position.y);
    } else if (shading == x_ray) {
        point += to_eye / 3; // Sliding a point along its line of sight changes its depth alone.
    }
    gl_Position = camera.clip_from_world * vec4(point, 1);
}
