// What the scene's shaders share. engine/render/renderer.cpp fills it.

// A pipeline for each material, because software Vulkan runs both sides of a branch. The order is that of Material.
layout(constant_id = 0) const uint material = 0;
const uint solid = 0, floor_tiles = 1, wall = 2, glowing = 3, panel = 4, model = 5, x_ray = 6, ghost = 7, mirror = 8;
layout(constant_id = 1) const bool fine = true; // Soft shadows, and the room's details.

struct Camera {
    mat4 clip_from_world;
    vec4 position;
};

// Camera 0 is the light, and its position is the direction toward the light.
layout(binding = 0) uniform Cameras { Camera cameras[12]; };
layout(push_constant) uniform Pass { uint first_camera; };
