#version 450
#extension GL_EXT_multiview : require

layout(location = 0) in vec3 corner; // In clip space, and then the eye that it is for.
layout(push_constant) uniform Pass { uint first_eye; };

void main() {
    // The other eye's triangles collapse to a point.
    gl_Position = uint(corner.z) == first_eye + gl_ViewIndex ? vec4(corner.xy, 0, 1) : vec4(0, 0, 0, 1);
}
