#version 450
// VRM's toon material and its outline, by the specification of VRMC_materials_mtoon 1.0.
#include "surface.glsl"
#include "shadow.glsl"

layout(location = 0) out vec4 result;

float lit_share(vec3 normal, vec4 uvs) {
    float shading = dot(normal, toward_sun.xyz) + material.shading_shift;
    if (has(occlusion_or_shift)) {
        shading += material.shading_shift_scale * texture(occlusion_or_shift_map, uv_of(occlusion_or_shift, uvs)).r;
    }
    const float feather = max(1 - material.shading_toony, 1e-4);
    return clamp((shading + feather) / (2 * feather), 0, 1) * sunlit(in_shadow_map);
}

vec3 rim_light(vec3 normal, vec3 view, vec4 uvs) {
    const float edge = clamp(1 - dot(normal, view) + material.rim_lift, 1e-6, 1);
    vec3 sum = material.rim * pow(edge, max(material.rim_fresnel_power, 1e-5));
    if (has(matcap)) {
        const vec3 right = normalize(vec3(view.z + 1e-6, 0, -view.x));
        const vec2 across = vec2(dot(right, normal), -dot(cross(view, right), normal)); // A texture's v runs down.
        sum += material.matcap * texture(matcap_map, 0.495 * across + 0.5).rgb;
    }
    return has(rim) ? sum * texture(rim_map, uv_of(rim, uvs)).rgb : sum;
}

void main() {
    const vec4 uvs = moved_uvs(vertex_uvs);
    const vec4 colour = base_colour(uvs);
    const vec3 view = normalize(to_eye), normal = surface_normal(uvs, view);
    vec3 shade = material.shade;
    if (has(metal_or_shade)) {
        shade *= texture(metal_or_shade_map, uv_of(metal_or_shade, uvs)).rgb;
    }
    const vec3 ambient = mix(ambient_light(normal), ambient_even.rgb, material.gi_equalisation);
    vec3 shown = mix(shade, colour.rgb, lit_share(normal, uvs)) * sunlight.rgb + ambient * colour.rgb +
                 emitted_light(uvs) +
                 rim_light(normal, view, uvs) * mix(vec3(1), sunlight.rgb + ambient, material.rim_lighting_mix);
    if (has(outline)) {
        shown = material.outline * mix(vec3(1), shown, material.outline_lighting_mix);
    }
    result = with_alpha(tone_map(shown), colour.a);
}
