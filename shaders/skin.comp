#version 450
// Linear blend skinning. ik/skin has the reference that it is tested against.

layout(local_size_x = 64) in;

struct Vertex {
    vec4 position;
    vec4 normal;
};

struct Influence {
    uint joint;
    float weight;
};

layout(binding = 0) readonly buffer Rest { Vertex rest[]; };
layout(binding = 1) readonly buffer Starts { uint starts[]; };
layout(binding = 2) readonly buffer Influences { Influence influences[]; };
layout(binding = 3) readonly buffer Joints { mat4 joints[]; };
layout(binding = 4) writeonly buffer Posed { Vertex posed[]; };

layout(push_constant) uniform Job {
    uint first_rest;
    uint first_posed;
    uint first_joint;
    uint vertex_count;
};

void main() {
    if (gl_GlobalInvocationID.x >= vertex_count) {
        return;
    }
    const uint vertex = first_rest + gl_GlobalInvocationID.x;
    mat4 blended = mat4(0);
    for (uint i = starts[vertex]; i < starts[vertex + 1]; ++i) {
        blended += influences[i].weight * joints[first_joint + influences[i].joint];
    }
    const mat3 m = mat3(blended);
    const vec3 normal = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * rest[vertex].normal.xyz;
    // Where the blend collapses there is no surface to be normal to.
    const vec3 unit_normal = dot(normal, normal) > 1e-30 ? normalize(normal) : rest[vertex].normal.xyz;
    posed[first_posed + gl_GlobalInvocationID.x] = Vertex(blended * rest[vertex].position, vec4(unit_normal, 0));
}
