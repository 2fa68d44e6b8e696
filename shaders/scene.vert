#version 450
#extension GL_EXT_multiview : require
#include "scene.glsl"
#include "instance.glsl"
#include "shading.glsl"
#include "vertex.glsl"

layout(location = 8) in vec4 vertex_colour;

layout(location = 0) out vec3 surface; // A solid's normal, a floor's position, or a sheet's texture coordinates.
layout(location = 1) out vec3 to_eye;
layout(location = 2) out vec3 in_shadow_map;
layout(location = 3) out vec3 light; // A solid's ambient light, or a baked colour.
layout(location = 4) flat out vec4 colour_and_glow;

void main() {
    const Camera camera = this_camera();
    vec3 point = shading == backdrop ? position.xyz + camera.position.xyz : (world_from_mesh * vec4(position.xyz, 1)).xyz;
    surface = vec3(position.xy, 0);
    to_eye = camera.position.xyz - point;
    in_shadow_map = vec3(0);
    light = vertex_colour.rgb;
    colour_and_glow = instance_colour_and_glow;
    if (is_solid) {
        surface = normal_in_world();
        in_shadow_map = place_in_shadow_map(point, surface);
        light = ambient_light(surface);
    } else if (shading == floor_tiles || shading == deck) {
        surface = point;
        in_shadow_map = place_in_shadow_map(point, vec3(0, 1, 0));
    } else if (shading == panel) { // In place of a colour, it has the part of its texture to show.
        surface.xy = colour_and_glow.xy + colour_and_glow.zw * vec2(0.5 + position.x, 0.5 - position.y);
    } else if (shading == x_ray) {
        point += to_eye / 3; // Sliding a point along its line of sight changes its depth alone.
    }
    gl_Position = camera.clip_from_world * vec4(point, 1);
}
