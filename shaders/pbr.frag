#version 450
// glTF's metallic-roughness material, by Appendix B of its specification, and KHR_materials_unlit.
#include "surface.glsl"
#include "shadow.glsl"

layout(binding = 2) uniform samplerCube reflections;
layout(binding = 3) uniform sampler2D specular_albedos; // By the cosine of the view, and by roughness.

layout(location = 0) out vec4 result;

const float dielectric_f0 = 0.04;
const float last_reflection_level = 4;
const float least_roughness = 0.06; // The sun is a point, which a perfect mirror would never show.

struct Surface {
    vec3 diffuse, f0, normal, view;
    float roughness;
};

// The BRDF times pi and the cosine.
vec3 from_sun(Surface s) {
    const vec3 halfway = normalize(toward_sun.xyz + s.view);
    const float n_l = max(dot(s.normal, toward_sun.xyz), 0), n_v = abs(dot(s.normal, s.view));
    const float n_h = max(dot(s.normal, halfway), 0);
    const float alpha = max(s.roughness, least_roughness) * max(s.roughness, least_roughness), a2 = alpha * alpha;
    const float spread = n_h * n_h * (a2 - 1) + 1;
    const float masking = (n_l + sqrt(a2 + (1 - a2) * n_l * n_l)) * (n_v + sqrt(a2 + (1 - a2) * n_v * n_v));
    const float grazing = fifth_power(1 - min(abs(dot(s.view, halfway)), 1));
    return n_l * ((1 - mix(dielectric_f0, 1, grazing)) * s.diffuse +
                  mix(s.f0, vec3(1), grazing) * (a2 / (spread * spread * masking)));
}

vec3 from_environment(Surface s) {
    const vec2 albedo = textureLod(specular_albedos, vec2(abs(dot(s.normal, s.view)), s.roughness), 0).rg;
    // Light that strikes a second microfacet is not lost, or rough metal would be too dark.
    const float regained = 1 / (albedo.x + albedo.y) - 1;
    const vec3 specular = (s.f0 * albedo.x + albedo.y) * (1 + s.f0 * regained);
    const float coating = (dielectric_f0 * albedo.x + albedo.y) * (1 + dielectric_f0 * regained);
    const vec3 mirrored = mix(reflect(-s.view, s.normal), s.normal, s.roughness * s.roughness * s.roughness);
    return (1 - coating) * s.diffuse * ambient_light(s.normal) +
           specular * textureLod(reflections, mirrored, s.roughness * last_reflection_level).rgb;
}

void main() {
    const vec4 colour = base_colour(vertex_uvs);
    vec3 shown = colour.rgb;
    if (!has(unlit)) {
        vec2 finish = vec2(material.roughness, material.metallic);
        if (has(metal_or_shade)) {
            finish *= texture(metal_or_shade_map, uv_of(metal_or_shade, vertex_uvs)).gb;
        }
        float open = 1;
        if (has(occlusion_or_shift)) {
            const float occlusion = texture(occlusion_or_shift_map, uv_of(occlusion_or_shift, vertex_uvs)).r;
            open = mix(1, occlusion, material.occlusion_strength);
        }
        const vec3 view = normalize(to_eye);
        const Surface surface = Surface(colour.rgb * (1 - finish.y), mix(vec3(dielectric_f0), colour.rgb, finish.y),
                                        surface_normal(vertex_uvs, view), view, finish.x);
        shown = tone_map(sunlit(in_shadow_map) * sunlight.rgb * from_sun(surface) + open * from_environment(surface) +
                         emitted_light(vertex_uvs));
    }
    result = with_alpha(shown, colour.a);
}
