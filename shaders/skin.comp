#version 450
// ik/skin/skinning.cpp explains each method, and is the reference that this is tested against.

layout(local_size_x = 64) in;
layout(constant_id = 0) const uint method = 1; // In the order of Skinning.
const uint rigid = 0, linear = 1, dual_quaternion = 2; // After those comes no skinning at all.
layout(constant_id = 1) const bool extras = false; // The mesh may have morph targets, and details after its vertices.

// The texture coordinates ride in the two w.
struct Vertex {
    vec4 position;
    vec4 normal;
};

struct Influence {
    uint joint;
    float weight;
};

// The same room holds a vertex's details, or a morph target's delta. Their integers must not pass through a float.
struct Detail {
    vec4 tangent;
    uvec4 unchanged;
};

struct Delta {
    vec3 position;
    uint vertex;
    vec4 normal;
};

struct Target {
    uint first_delta, delta_count, lowest_vertex, highest_vertex;
    float weight;
};

layout(binding = 0) readonly buffer Rest { Vertex rest[]; };
layout(binding = 0) readonly buffer RestDetails { Detail rest_details[]; };
layout(binding = 0) readonly buffer Deltas { Delta deltas[]; };
layout(binding = 1) readonly buffer Starts { uint starts[]; };
layout(binding = 2) readonly buffer Influences { Influence influences[]; };
layout(binding = 3) readonly buffer Joints { mat4 joints[]; };
layout(binding = 4) writeonly buffer Posed { Vertex posed[]; };
layout(binding = 4) writeonly buffer PosedDetails { Detail posed_details[]; };
layout(binding = 5) readonly buffer Turns { vec4 turns[]; };
layout(binding = 6) readonly buffer Targets { Target targets[]; };

layout(push_constant) uniform Job {
    uint first_rest;
    uint first_posed;
    uint first_joint_of_all;
    uint joint_stride; // From one copy of the mesh to the next. The copies lie along Y.
    uint vertex_count;
    int weight_shown; // Negative for none.
    uint detail_count;
    uint first_target, end_target;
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

// A target lists only the vertices that it moves, in order. Where it has no gaps, the bounds meet with no search.
void morph(uint index, inout Vertex vertex) {
    for (uint i = first_target; i < end_target; ++i) {
        const Target target = targets[i];
        if (index < target.lowest_vertex || index > target.highest_vertex) {
            continue;
        }
        const uint last = target.delta_count - 1;
        uint low = target.first_delta + last - min(target.highest_vertex - index, last);
        uint high = target.first_delta + min(index - target.lowest_vertex, last);
        while (low < high) {
            const uint middle = (low + high) / 2;
            if (deltas[middle].vertex < index) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        if (deltas[low].vertex == index) {
            vertex.position.xyz += target.weight * deltas[low].position;
            vertex.normal.xyz += target.weight * deltas[low].normal.xyz;
        }
    }
}

void blend_dual_quaternions(uint first, uint end, inout vec3 position, inout vec3 normal, inout vec3 tangent) {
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
    tangent = turned(normalize(real), stretch * tangent);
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
    Detail detail = Detail(vec4(0), uvec4(0));
    if (extras) {
        morph(gl_GlobalInvocationID.x, vertex);
        detail = rest_details[index + detail_count];
    }
    if (method == rigid || method == linear) {
        mat4 blended = method == rigid ? joints[first_joint + heaviest(first, end)] : mat4(0);
        for (uint i = first; method == linear && i < end; ++i) {
            blended += influences[i].weight * joints[first_joint + influences[i].joint];
        }
        vertex.position.xyz = (blended * vec4(vertex.position.xyz, 1)).xyz;
        vertex.normal.xyz = normal_under(mat3(blended), vertex.normal.xyz);
        detail.tangent.xyz = mat3(blended) * detail.tangent.xyz;
    } else if (method == dual_quaternion) {
        blend_dual_quaternions(first, end, vertex.position.xyz, vertex.normal.xyz, detail.tangent.xyz);
    }
    if (weight_shown >= 0) {
        // Short of the edges, where a texture wraps round.
        vertex.position.w = mix(0.02, 0.98, weight_of(weight_shown, first, end));
        vertex.normal.w = 0.5;
    }
    const uint place = first_posed + gl_GlobalInvocationID.y * (vertex_count + detail_count) + gl_GlobalInvocationID.x;
    posed[place] = vertex;
    if (extras && detail_count > 0) {
        posed_details[place + vertex_count] = detail;
    }
}
