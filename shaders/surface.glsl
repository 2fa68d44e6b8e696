// What the materials' fragment shaders share: the base colour with its alpha, and the normal.
#include "scene.glsl"
#include "material.glsl"

layout(location = 0) in vec3 world_normal;
layout(location = 1) in vec3 to_eye;
layout(location = 2) in vec3 in_shadow_map;
layout(location = 3) in vec4 vertex_uvs;
layout(location = 4) in vec4 tint;
layout(location = 5) in vec4 world_tangent;

vec4 base_colour(vec4 uvs) {
    return has(base) ? tint * texture(base_map, uvs.xy) : tint;
}

vec3 emitted_light(vec4 uvs) {
    return has(emissive) ? material.emissive * texture(emissive_map, uv_of(emissive, uvs)).rgb : material.emissive;
}

// The directions in which u grows and v shrinks, from how they and the surface change between pixels.
mat3 tangent_frame_of_uvs(vec3 normal, vec2 uv) {
    const vec3 along_x = -dFdx(to_eye), along_y = -dFdy(to_eye);
    const vec2 uv_x = dFdx(uv), uv_y = dFdy(uv);
    const float area = uv_x.x * uv_y.y - uv_y.x * uv_x.y;
    vec3 tangent = sign(area) * (along_x * uv_y.y - along_y * uv_x.y);
    const vec3 upward = sign(area) * (along_x * uv_y.x - along_y * uv_x.x);
    tangent -= normal * dot(normal, tangent);
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-37));
    const vec3 bitangent = cross(normal, tangent);
    return mat3(tangent, dot(bitangent, upward) < 0 ? -bitangent : bitangent, normal);
}

vec3 surface_normal(vec4 uvs, vec3 view) {
    vec3 normal = normalize(world_normal);
    // A smooth outline turns only a little away from the viewer, and is left alone.
    const bool is_back = has(faces_viewer) ? dot(normal, view) < -0.3 : !gl_FrontFacing && !has(outline);
    if (has(normals)) {
        const vec2 uv = uv_of(normals, uvs);
        mat3 frame;
        if (has(tangents)) {
            const vec3 tangent = world_tangent.xyz * inversesqrt(max(dot(world_tangent.xyz, world_tangent.xyz), 1e-37));
            frame = mat3(tangent, sign(world_tangent.w) * cross(normal, tangent), normal);
        } else {
            frame = tangent_frame_of_uvs(normal, uv);
        }
        normal = normalize(frame * ((2 * texture(normal_map, uv).rgb - 1) * vec3(vec2(material.normal_scale), 1)));
    }
    return is_back ? -normal : normal;
}

// With premultiplied alpha. Call it last, as neighbouring pixels need this one's texture coordinates until then.
vec4 with_alpha(vec3 colour, float alpha) {
    if ((has(masked) && alpha < material.alpha_cutoff) || (has(blended) && alpha < 1.0 / 255)) {
        discard;
    }
    return vec4(colour, 1) * (has(blended) ? min(alpha, 1) : 1);
}
