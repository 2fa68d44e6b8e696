// What the vertex shaders share.
#include "camera.glsl"

layout(location = 0) in vec4 position; // The texture coordinates are in the two w.
layout(location = 1) in vec4 normal;
layout(location = 6) in vec4 instance_colour_and_glow;

vec3 normal_in_world() {
    const mat3 m = mat3(world_from_mesh);
    return normalize(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal.xyz);
}

// Looking the shadow up a little off the surface keeps a surface from shadowing itself. It is moved toward the
// sun's side, as the back of a sheet can be lit too.
vec3 place_in_shadow_map(vec3 point, vec3 outward) {
    const float normal_offset_m = (fine ? 0.006 : 0.012) * (dot(outward, toward_sun.xyz) < -0.2 ? -1 : 1);
    const vec3 in_light = (cameras[0].clip_from_world * vec4(point + normal_offset_m * outward, 1)).xyz;
    return vec3(in_light.xy * 0.5 + 0.5, in_light.z);
}
