#version 450
// The shadow of a material that has holes or is translucent.
#include "scene.glsl"
#include "material.glsl"

layout(location = 0) in vec3 uv_and_alpha;

void main() {
    const float alpha = uv_and_alpha.z * (has(base) ? texture(base_map, moved_uvs(uv_and_alpha.xyxy).xy).a : 1);
    if (alpha < (has(masked) ? material.alpha_cutoff : 0.5)) {
        discard;
    }
}
