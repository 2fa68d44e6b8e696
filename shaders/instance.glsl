struct Instance {
    mat4 world_from_mesh;
    vec4 colour_and_glow;
};

layout(binding = 1) readonly buffer Instances { Instance instances[]; };
