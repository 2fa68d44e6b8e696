#version 450
#extension GL_EXT_multiview : require
#include "scene.glsl"
#include "instance.glsl"

layout(location = 0) in vec4 position; // The texture coordinates are in the two w.
layout(location = 1) in vec4 normal;
layout(location = 6) in vec4 instance_colour_and_glow; // For the panel, the part of its texture to show.

layout(location = 0) out vec3 world_position;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec3 to_eye;
layout(location = 3) out vec3 in_shadow_map;
layout(location = 4) out vec2 texture_position;
layout(location = 5) flat out vec4 colour_and_glow;

// Looking the shadow up a little off the surface keeps a surface from shadowing itself.
const float normal_offset_m = 0.006;

void main() {
    // A software renderer reads each of these once, but an entry picked by the view once for every vertex.
    const Camera first = cameras[first_camera], second = cameras[first_camera + 1];
    const Camera camera = gl_ViewIndex == 0 ? first : second;
    const mat3 m = mat3(world_from_mesh);
    const mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));

    world_position = (world_from_mesh * vec4(position.xyz, 1)).xyz;
    world_normal = normalize(cofactors * normal.xyz);
    to_eye = camera.position.xyz - world_position;
    const vec3 in_light = (cameras[0].clip_from_world * vec4(world_position + normal_offset_m * world_normal, 1)).xyz;
    in_shadow_map = vec3(in_light.xy * 0.5 + 0.5, in_light.z);
    const vec2 on_sheet = vec2(0.5 + position.x, 0.5 - position.y);
    texture_position = material == model ? vec2(position.w, normal.w)
                                         : instance_colour_and_glow.xy + instance_colour_and_glow.zw * on_sheet;
    colour_and_glow = instance_colour_and_glow;
    if (material == wall && fine) { // Where it is on its wall, how light that wall is, and whether it is the ceiling.
        const vec3 along = abs(world_normal);
        texture_position = vec2(dot(world_position, vec3(1 - along.x, 0, along.x)),
                                dot(world_position, vec3(0, 1 - along.y, along.y)));
        colour_and_glow = vec4(instance_colour_and_glow.rgb * (1 - 0.1 * along.x), along.y);
    }
    // Sliding a point along its line of sight changes its depth alone.
    gl_Position = camera.clip_from_world * vec4(material == x_ray ? world_position + to_eye / 3 : world_position, 1);
}
