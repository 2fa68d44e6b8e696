#version 450
// The shadow of a material that has holes or is translucent.
#include "surface.glsl"

void main() {
    if (base_colour(moved_uvs(vertex_uvs)).a < (has(masked) ? material.alpha_cutoff : 0.5)) {
        discard;
    }
}
