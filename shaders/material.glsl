// A model's material. engine/render/material_store.cpp fills it, and include/marionette/material.hpp explains it.

// The bits of `drawn_features`. The first are the maps, in the order of their bindings.
const uint base = 0, normals = 1, emissive = 2, metal_or_shade = 3, occlusion_or_shift = 4, matcap = 5, rim = 6,
           outline_width = 7, uv_mask = 8, details = 9, tangents = 10, unlit = 11, faces_viewer = 12, uv_motion = 13,
           masked = 14, blended = 15, outline = 16, toon = 17;

// A pipeline is made for the features in `decided`, and reads the others from each draw. A GPU branches on them for
// next to nothing, and so needs few pipelines. Software Vulkan runs both sides of a branch, so there all are decided.
layout(constant_id = 0) const uint decided_features = 0;
layout(constant_id = 2) const uint decided = 0;

bool has(uint feature) {
    const uint bit = 1u << feature;
    return ((decided & bit) != 0 ? decided_features & bit : drawn_features & bit) != 0;
}

layout(binding = 4) uniform Material {
    vec3 emissive;
    float alpha;
    vec3 shade;
    float alpha_cutoff;
    vec3 matcap;
    float normal_scale;
    vec3 rim;
    float metallic;
    vec3 outline;
    float roughness;
    vec3 uv_speed; // Scroll, then rotation.
    float occlusion_strength;
    float shading_shift, shading_shift_scale, shading_toony, gi_equalisation;
    float rim_lighting_mix, rim_fresnel_power, rim_lift, outline_lighting_mix;
    float world_outline_width, screen_outline_width;
    uint on_second_uvs; // A bit for each map.
} material;

layout(binding = 5) uniform sampler2D base_map;
layout(binding = 6) uniform sampler2D normal_map;
layout(binding = 7) uniform sampler2D emissive_map;
layout(binding = 8) uniform sampler2D metal_or_shade_map;
layout(binding = 9) uniform sampler2D occlusion_or_shift_map;
layout(binding = 10) uniform sampler2D matcap_map;
layout(binding = 11) uniform sampler2D rim_map;
layout(binding = 12) uniform sampler2D outline_width_map;
layout(binding = 13) uniform sampler2D uv_mask_map;

// `uvs` has the first set and then the second.
vec2 uv_of(uint map, vec4 uvs) {
    return has(details) && (material.on_second_uvs & (1u << map)) != 0 ? uvs.zw : uvs.xy;
}

vec4 moved_uvs(vec4 uvs) {
    if (!has(uv_motion)) {
        return uvs;
    }
    const float mask = has(uv_mask) ? textureLod(uv_mask_map, uv_of(uv_mask, uvs), 0).b : 1;
    const vec3 moved = material.uv_speed * (toward_sun.w * mask);
    const mat2 turn = mat2(cos(moved.z), -sin(moved.z), sin(moved.z), cos(moved.z));
    return vec4(turn * (uvs.xy - 0.5), turn * (uvs.zw - 0.5)) + 0.5 + moved.xyxy;
}
