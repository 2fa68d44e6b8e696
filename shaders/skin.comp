#version 450
// ik/skin/skinning.cpp explains each method, and is the reference that this is tested against.

layout(local_size_x = 64) in;
layout(constant_id = 0) const uint method = 1; // In the order of Skinning.
const uint rigid = 0, linear = 1;

// The texture coordinates ride in the two w.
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
layout(binding = 5) readonly buffer Turns { vec4 turns[]; };

layout(push_constant) uniform Job {
    uint first_rest;
    uint first_posed;
    uint first_joint_of_all;
    uint joint_stride; // From one copy of the mesh to the next. The copies lie along Y.
    uint vertex_count;
    int weight_shown; // Negative for none.
};

uint first_joint;

vec3 turned(vec4 turn, vec3 v) {
    return v + 2 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}

vec3 normal_under(mat3 m, vec3 bound) {
    const vec3 normal = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * bound;
    return dot(normal, normal) > 1e-30 ? normalize(normal) : bound;
}

uint heaviest(uint first, uint end) {
    Influence lead = influences[first];
    for (uint i = first + 1; i < end; ++i) {
        if (influences[i].weight > lead.weight) {
            lead = influences[i];
        }
    }
    return lead.joint;
}

void blend_dual_quaternions(uint first, uint end, inout vec3 position, inout vec3 normal) {
    const vec4 lead = turns[first_joint + heaviest(first, end)];
    vec4 real = vec4(0), dual = vec4(0);
    mat3 stretch = mat3(0);
    for (uint i = first; i < end; ++i) {
        const float weight = influences[i].weight;
        const mat4 m = joints[first_joint + influences[i].joint];
        const vec4 own = turns[first_joint + influences[i].joint];
        const vec4 back = vec4(-own.xyz, own.w);
        const vec4 turn = own * (dot(lead, own) < 0 ? -weight : weight);
        const vec3 place = (m * vec4(position, 1)).xyz;
        real += turn;
        dual += vec4(turn.w * place + cross(place, turn.xyz), -dot(place, turn.xyz));
        stretch += weight * mat3(turned(back, m[0].xyz), turned(back, m[1].xyz), turned(back, m[2].xyz));
    }
    position = (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz)) / dot(real, real);
    normal = turned(normalize(real), normal_under(stretch, normal));
}

float weight_of(uint joint, uint first, uint end) {
    if (method == rigid) {
        return heaviest(first, end) == joint ? 1 : 0;
    }
    float weight = 0;
    for (uint i = first; i < end; ++i) {
        weight += influences[i].joint == joint ? influences[i].weight : 0;
    }
    return weight;
}

void main() {
    if (gl_GlobalInvocationID.x >= vertex_count) {
        return;
    }
    first_joint = first_joint_of_all + gl_GlobalInvocationID.y * joint_stride;
    const uint index = first_rest + gl_GlobalInvocationID.x;
    const uint first = starts[index], end = starts[index + 1];
    Vertex vertex = rest[index];
    if (method == rigid || method == linear) {
        mat4 blended = method == rigid ? joints[first_joint + heaviest(first, end)] : mat4(0);
        for (uint i = first; method == linear && i < end; ++i) {
            blended += influences[i].weight * joints[first_joint + influences[i].joint];
        }
        vertex.position.xyz = (blended * vec4(vertex.position.xyz, 1)).xyz;
        vertex.normal.xyz = normal_under(mat3(blended), vertex.normal.xyz);
    } else {
        blend_dual_quaternions(first, end, vertex.position.xyz, vertex.normal.xyz);
    }
    if (weight_shown >= 0) {
        // Short of the edges, where a texture wraps round.
        vertex.position.w = mix(0.02, 0.98, weight_of(weight_shown, first, end));
        vertex.normal.w = 0.5;
    }
    posed[first_posed + gl_GlobalInvocationID.y * vertex_count + gl_GlobalInvocationID.x] = vertex;
}
