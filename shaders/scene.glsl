// What the scene's shaders share. engine/render/renderer.cpp fills it.

struct Camera {
    mat4 clip_from_world;
    vec4 position;
};

// Camera 0 is the light, and its position is the direction toward the light.
layout(binding = 0) uniform Cameras { Camera cameras[8]; };
layout(push_constant) uniform Pass { uint first_camera; };
