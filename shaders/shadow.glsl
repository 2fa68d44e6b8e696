// How much of the sun reaches a place in its shadow map.

layout(binding = 1) uniform sampler2DShadow shadow_map;

float sunlit(vec3 place) {
    if (!fine) {
        return textureLod(shadow_map, place, 0);
    }
    // The mean of three by three bilinear taps, which weighs four texels each way by 1 - f, 1, 1 and f. One tap
    // between two texels can give them any weights, so two by two are enough.
    const vec2 size = textureSize(shadow_map, 0), texel = 1 / size;
    const vec2 at = place.xy * size - 0.5;
    const vec2 f = fract(at), low = 2 - f, high = 1 + f;
    const vec2 first = (floor(at) - 0.5 + 1 / low) * texel, second = (floor(at) + 1.5 + f / high) * texel;
    const float z = place.z;
    return (low.y * (low.x * textureLod(shadow_map, vec3(first, z), 0) +
                     high.x * textureLod(shadow_map, vec3(second.x, first.y, z), 0)) +
            high.y * (low.x * textureLod(shadow_map, vec3(first.x, second.y, z), 0) +
                      high.x * textureLod(shadow_map, vec3(second, z), 0))) / 9;
}
