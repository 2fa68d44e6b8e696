// Satin plastic, for less than pbr.frag costs: a rough surface reflects much the same light as it scatters.
struct SolidLight {
    vec3 in_shade, from_sun;
};

SolidLight light_solid(vec4 colour_and_glow, vec3 outward, vec3 view, vec3 ambient) {
    // The back of a sheet is lit as a front. A smooth outline turns only a little away, and is left alone.
    const vec3 normal = shading == model && dot(outward, view) < -0.3 ? -outward : outward;
    const float facing = max(dot(normal, view), 0);
    float gloss = max(dot(normal, normalize(toward_sun.xyz + view)), 0);
    for (int squaring = 0; squaring < 5; ++squaring) {
        gloss *= gloss;
    }
    // Sides that face the viewer get a little more, which keeps shapes readable where the sun does not reach.
    const vec3 colour = colour_and_glow.rgb;
    return SolidLight(colour * colour_and_glow.a + ambient * (colour * (0.8 + 0.5 * facing) + 0.3 * fifth_power(1 - facing)),
                      (colour + 0.14 * gloss) * (max(dot(normal, toward_sun.xyz), 0) * sunlight.rgb));
}
