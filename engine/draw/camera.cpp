#include "engine/draw/camera.hpp"

namespace marionette::inline draw {

glm::mat4 clip_from_world(const Camera& camera) {
    const FieldOfView& fov = camera.fov;
    glm::dmat4 clip_from_eye{0};
    clip_from_eye[0][0] = 2 / (fov.right - fov.left);
    clip_from_eye[2][0] = (fov.right + fov.left) / (fov.right - fov.left);
    clip_from_eye[1][1] = 2 / (fov.down - fov.up);
    clip_from_eye[2][1] = (fov.up + fov.down) / (fov.down - fov.up);
    clip_from_eye[2][2] = far_m / (near_m - far_m);
    clip_from_eye[3][2] = far_m * near_m / (near_m - far_m);
    clip_from_eye[2][3] = -1;
    return clip_from_eye * matrix_of(inverse(camera.pose));
}

Ray ray_through(const Camera& camera, const glm::dvec2& point) {
    const Vec3 in_eye{glm::mix(camera.fov.left, camera.fov.right, point.x),
                      glm::mix(camera.fov.up, camera.fov.down, point.y), -1};
    return {camera.pose.position, camera.pose.orientation * glm::normalize(in_eye)};
}

} // namespace marionette::inline draw
