#version 450
#extension GL_EXT_multiview : require
#include "scene.glsl"
#include "instance.glsl"
#include "material.glsl"
#include "vertex.glsl"

layout(location = 7) in vec4 tangent;
layout(location = 8) in vec4 vertex_colour;
layout(location = 9) in vec2 second_uv;

layout(location = 0) out vec3 world_normal;
layout(location = 1) out vec3 to_eye;
layout(location = 2) out vec3 in_shadow_map;
layout(location = 3) out vec4 vertex_uvs;
layout(location = 4) out vec4 tint;
layout(location = 5) out vec4 world_tangent;

void main() {
    const Camera camera = this_camera();
    const float handedness = instance_colour_and_glow.a; // It is -1 where the mesh has been mirrored.
    vec3 point = (world_from_mesh * vec4(position.xyz, 1)).xyz;
    world_normal = handedness * normal_in_world();
    vertex_uvs = vec4(position.w, normal.w, second_uv);
    if (has(outline)) {
        const float depth = (camera.clip_from_world * vec4(point, 1)).w;
        const float width = material.world_outline_width * length(world_from_mesh[0].xyz) +
                            material.screen_outline_width * camera.position.w * depth;
        const vec2 uv = uv_of(outline_width, moved_uvs(vertex_uvs));
        point += world_normal * (width * (has(outline_width) ? textureLod(outline_width_map, uv, 0).g : 1));
    }
    to_eye = camera.position.xyz - point;
    // A toon face has flattened normals, which would not lift it out of its own shadow.
    in_shadow_map = place_in_shadow_map(has(toon) ? point + 0.03 * toward_sun.xyz : point, world_normal);
    tint = vec4(instance_colour_and_glow.rgb, material.alpha) * (has(details) && !has(toon) ? vertex_colour : vec4(1));
    world_tangent = vec4(mat3(world_from_mesh) * tangent.xyz, handedness * tangent.w);
    gl_Position = camera.clip_from_world * vec4(point, 1);
}
