// What all of a frame's shaders share. engine/render/frame_uniforms.hpp fills it.

layout(constant_id = 1) const bool fine = true; // Soft shadows, and the setting's details.

struct Camera {
    mat4 clip_from_world;
    vec4 position; // Its w is the height of the view at a distance of 1.
};

layout(binding = 0) uniform Frame {
    vec4 toward_sun; // Its w is the time in seconds.
    vec4 sunlight;
    vec4 irradiance[9];
    vec4 ambient_up, ambient_even; // On a level surface, and the mean of that and an upside-down one.
    Camera cameras[12];            // The first is the sun's.
};

layout(push_constant) uniform Draw {
    uint first_camera;
    uint drawn_features; // See material.glsl.
};

// What a white matte surface shows of the environment. engine/draw/lighting.hpp explains the terms.
vec3 ambient_light(vec3 n) {
    return max(irradiance[0].rgb + irradiance[1].rgb * n.x + irradiance[2].rgb * n.y + irradiance[3].rgb * n.z +
                   irradiance[4].rgb * (n.x * n.y) + irradiance[5].rgb * (n.y * n.z) + irradiance[6].rgb * (n.z * n.x) +
                   irradiance[7].rgb * (n.x * n.x - n.y * n.y) + irradiance[8].rgb * (3 * n.z * n.z - 1),
               0);
}

// Khronos PBR Neutral's curve for highlights. Colours up to 0.76 pass unchanged, so that a model keeps the colours that
// its artist chose. Brighter ones are compressed toward 1 with their hue kept, and fade to white. Its offset for dark
// colours is left out: that assumes full light on every side, and turns shade garish.
vec3 tone_map(vec3 colour) {
    const float knee = 0.76, room = 1 - knee, desaturation = 0.15;
    const float peak = max(max(colour.r, colour.g), max(colour.b, knee));
    const float compressed = 1 - room * room / (peak + room - knee);
    return mix(vec3(compressed), colour * (compressed / peak), 1 / (desaturation * (peak - compressed) + 1));
}

float fifth_power(float x) {
    const float square = x * x;
    return square * square * x;
}
