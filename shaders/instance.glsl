// Attributes, not a storage buffer, which a software renderer reads a float at a time.
layout(location = 2) in mat4 world_from_mesh;
