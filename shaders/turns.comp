#version 450
// The rotation in each joint's matrix, for dual quaternions. It follows rotation_of in ik/skeleton/rotation.cpp.

layout(local_size_x = 64) in;

layout(binding = 3) readonly buffer Joints { mat4 joints[]; };
layout(binding = 5) writeonly buffer Turns { vec4 turns[]; };

layout(push_constant) uniform Job { uint joint_count; };

// Each candidate is the quaternion times one of its own parts. That of the largest part loses least to rounding.
vec4 quaternion_of(mat3 m) {
    const vec3 skew = vec3(m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]);
    const vec3 sums = vec3(m[1][2] + m[2][1], m[2][0] + m[0][2], m[0][1] + m[1][0]);
    const float trace = m[0][0] + m[1][1] + m[2][2];
    const vec3 squares = 1 - trace + 2 * vec3(m[0][0], m[1][1], m[2][2]);
    const float largest = max(squares.x, max(squares.y, squares.z));
    return normalize(1 + trace >= largest   ? vec4(skew, 1 + trace)
                     : squares.x == largest ? vec4(squares.x, sums.z, sums.y, skew.x)
                     : squares.y == largest ? vec4(sums.z, squares.y, sums.x, skew.y)
                                            : vec4(sums.y, sums.x, squares.z, skew.z));
}

void main() {
    const uint joint = gl_GlobalInvocationID.x;
    if (joint >= joint_count) {
        return;
    }
    mat3 turn = mat3(joints[joint]);
    for (int step = 0; step < 12; ++step) {
        const float volume = dot(turn[0], cross(turn[1], turn[2]));
        if (abs(volume) < 1e-30) {
            turn = mat3(1);
            break;
        }
        turn /= sign(volume) * pow(abs(volume), 1.0 / 3);
        const mat3 cofactors = mat3(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
        const mat3 change = (cofactors / dot(turn[0], cofactors[0]) - turn) / 2;
        turn += change;
        if (dot(change[0], change[0]) + dot(change[1], change[1]) + dot(change[2], change[2]) < 1e-9) {
            break;
        }
    }
    turns[joint] = quaternion_of(turn);
}
