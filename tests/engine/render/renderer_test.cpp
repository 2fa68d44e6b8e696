#include "app/scenery/floor_shadows.hpp"
#include "app/scenery/model_materials.hpp"
#include "tests/engine/render/studio.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <set>

namespace marionette {
using namespace gpu;
using namespace render;
namespace {

DrawItem square(const Rigid& pose, double half_side, float brightness, Shading shading = Shading::glowing) {
    return {.world_from_mesh = glm::scale(matrix_of(pose), Vec3(half_side)),
            .colour = glm::vec3(brightness),
            .shading = shading};
}

glm::dvec2 centre_of_white(const Shot& shot, int eye) {
    glm::dvec3 sum{0};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            sum += shot.red(eye, x, y) > 187 ? glm::dvec3(x + 0.5, y + 0.5, 1) : glm::dvec3(0);
        }
    }
    return glm::dvec2(sum) / sum.z;
}

} // namespace

TEST_CASE_METHOD(Studio, "each eye sees a point where its own pose and asymmetric field of view put it") {
    const std::array eyes{Camera{{{-0.1, 0, 0}}, {-1.5, 0.5, 0.5, -1.5}}, Camera{{{0.1, 0, 0}}, {-0.5, 1.5, 1, -1}}};
    const Shot shot = shoot({.items = {square({{0.3, 0.4, -2}}, 0.1, 1)}}, eyes);
    // Its tangents are (0.2, 0.2) and (0.1, 0.2), and a tangent of 1 is 100 pixels.
    CHECK(glm::distance(centre_of_white(shot, 0), {170, 30}) < 0.6);
    CHECK(glm::distance(centre_of_white(shot, 1), {60, 80}) < 0.6);
}

TEST_CASE_METHOD(Studio, "linear colour is stored as sRGB") {
    const Shot shot = shoot({.items = {square({{0, 0, -1}}, 2, 0.18F)}}, {});
    CHECK_THAT(shot.red(0, 100, 100), WithinAbs(255 * (1.055 * std::pow(0.18, 1 / 2.4) - 0.055), 1));
}

TEST_CASE_METHOD(Studio, "the nearer surface wins, and the eyes skip items that are not for them") {
    DrawList list{.items = {square({{0, 0, -1}}, 0.2, 1), square({{0, 0, -2}}, 4, 0), square({{0, 0, -0.5}}, 4, 0.5F)}};
    list.items[2].cameras = seen_by::onlooker | seen_by::light;
    const Shot shot = shoot(list, {});
    CHECK(shot.red(1, 100, 100) == 255);
    CHECK(shot.red(1, 50, 100) == 0);
}

TEST_CASE_METHOD(Studio, "multisampling shades a slanted edge, and one sample does not") {
    const DrawList list{
        .items = {square({{0, 0, -1}, glm::angleAxis(0.2, Vec3{0, 0, 1})}, 0.5, 1), square({{0, 0, -2}}, 4, 0)}};
    const auto shades = [&](VkSampleCountFlagBits samples) {
        const Shot shot = shoot(list, {}, RenderQuality{.samples = samples});
        std::set<int> seen;
        for (int pixel = 0; pixel < side * side; ++pixel) {
            seen.insert(shot.red(0, pixel % side, pixel / side));
        }
        return seen.size();
    };
    CHECK(shades(VK_SAMPLE_COUNT_1_BIT) == 2);
    CHECK(shades(VK_SAMPLE_COUNT_4_BIT) >= 5); // None to all four covered.
}

TEST_CASE_METHOD(Studio, "the kept depth gives each pixel's distance, and the nearest where a lens hides it") {
    // Mesa 22.3 resolves every layer into the first, so with several samples only the left eye is drawn, and copied.
    const VkSampleCountFlagBits samples = GENERATE(VK_SAMPLE_COUNT_1_BIT, VK_SAMPLE_COUNT_4_BIT);
    const bool is_copied = samples != VK_SAMPLE_COUNT_1_BIT;
    ImFontAtlas fonts;
    const PanelTexture panel(gpu, {16, 16}, fonts);
    Renderer renderer(gpu, meshes, {.samples = samples}, panel);
    const Image image(gpu,
                      {{side, side}, format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, 2});
    const ImageSpec depth_spec{{side, side},
                               StereoTarget::depth_format,
                               VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                               2};
    const Image unused(gpu, depth_spec);
    const Image depth(gpu, depth_spec);
    StereoTarget stereo(gpu, renderer, std::array<VkImage, 1>{image}, {side, side}, format,
                        std::array<VkImage, 2>{unused, depth});
    // The left eye's top left corner, and the right eye's bottom right.
    stereo.set_hidden_areas({{{{-1, 1}, {-1, 0}, {0, 1}}, {{1, -1}, {1, 0}, {0, -1}}}});
    const DrawList list{.items = {square({{0, 0, -0.5}}, 0.1, 1), square({{0, 0, -2}}, 4, 0)}};
    const Buffer values(gpu, byte_count({side, side}), VK_BUFFER_USAGE_TRANSFER_DST_BIT, Placement::readback);
    const EyeAreas left_only{stereo.whole_eyes()[0]};
    run_once(gpu, [&](VkCommandBuffer commands) {
        barrier(commands, image, use::discarded, use::colour_target);
        barrier(commands, depth, use::discarded, use::depth_target);
        renderer.prepare(commands, list);
        stereo.draw(commands, {.depth = 1}, {}, is_copied ? left_only : EyeAreas(), is_copied);
        // A resolve counts as a write of colour.
        barrier(commands, depth,
                {use::depth_target.stages | use::colour_target.stages,
                 use::depth_target.access | use::colour_target.access, use::depth_target.layout},
                use::copy_source);
        const VkBufferImageCopy left_eye{.imageSubresource = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 0, 1},
                                         .imageExtent = to_vulkan_3d({side, side})};
        vkCmdCopyImageToBuffer(commands, depth, use::copy_source.layout, values, 1, &left_eye);
    });
    const auto metres_at = [&](int x, int y) {
        return near_m * far_m / (far_m - values.mapped<float>()[y * side + x] * (far_m - near_m));
    };
    CHECK(std::abs(metres_at(side / 2, side / 2) - 0.5) < 1e-4);
    CHECK(std::abs(metres_at(side - 10, side - 10) - 2) < 1e-4);
    CHECK(std::abs(metres_at(10, 10) - (is_copied ? 2 : near_m)) < 1e-4);
}

TEST_CASE_METHOD(Studio, "a shadow falls along the light, and nothing shadows itself") {
    const Quat face_up = glm::angleAxis(-glm::half_pi<double>(), Vec3{1, 0, 0});
    DrawList list{.items = {square({{0, 0, 0}, face_up}, 3, 0.5F, Shading::solid),
                            square({{0, 0.5, 0}, face_up}, 0.15, 1, Shading::solid)}};
    list.items[1].cameras = seen_by::light;
    const Camera above{{{0, 1, 0}, face_up}}; // A metre of floor is 100 pixels.
    const Shot shot = shoot(list, {above, above}, RenderQuality{.fine_shading = GENERATE(false, true)});

    const glm::vec3 toward_sun = studio_lighting().toward_sun;
    const glm::vec3 landing = glm::vec3(0, 0.5, 0) - 0.5F * toward_sun / toward_sun.y;
    const glm::ivec2 shadow(100 + 100 * landing.x, 100 + 100 * landing.z);
    const int lit = shot.red(0, 100, 150);
    CHECK(shot.red(0, shadow.x, shadow.y) < lit - 40);
    CHECK(shot.red(0, shadow.x + 12, shadow.y + 12) < lit - 40);
    for (int x = 0; x < side; ++x) {
        CHECK(shot.red(0, x, shadow.y + 20) > lit - 15);
    }
}

TEST_CASE_METHOD(Studio, "warming up leaves no pipeline to make in a frame") {
    DrawList list{.items = {square({{0, 0, -1}}, 1, 0, Shading::mirror)}};
    Mesh coloured = *meshes[sheet].mesh;
    coloured.colours.resize(4);
    const MeshId mesh = meshes.add({coloured});
    for (std::size_t shading = 0; shading < shading_count; ++shading) {
        list.items.push_back({.mesh = mesh, .shading = static_cast<Shading>(shading)});
    }
    for (int kind = 0; kind < 24; ++kind) {
        Material material{.alpha_mode = static_cast<AlphaMode>(kind % 3), .double_sided = kind / 3 % 2 == 0};
        if (kind >= 6) {
            material.mtoon = {
                .outline = static_cast<OutlineMode>(kind / 6 - 1), .outline_width = 1, .writes_depth = kind >= 18};
        }
        list.items.push_back({.mesh = mesh, .shading = Shading::model, .material = meshes.add_material({material})});
    }
    ImFontAtlas fonts;
    const PanelTexture panel(gpu, {16, 16}, fonts);
    Renderer renderer(gpu, meshes, {.samples = VK_SAMPLE_COUNT_1_BIT}, panel);
    const Image image(gpu, {{8, 8}, format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    View view = renderer.make_view(format, 1, seen_by::eyes);
    view.pass.attach(image);
    renderer.warm_up(view);
    const std::size_t made = view.pipelines.size();

    Commands never_submitted(gpu); // A software renderer would compile each pipeline as it drew.
    VkCommandBuffer commands = never_submitted.begin();
    barrier(commands, image, use::discarded, use::colour_target);
    renderer.prepare(commands, list);
    renderer.draw(commands, view, 0, std::array{Camera{}});
    CHECK(view.pipelines.size() == made);
}

TEST_CASE_METHOD(Studio, "a model's texture is the right way up, and its back is drawn too") {
    DrawList list{.items = {square({{0, 0, -1}}, 1, 1, Shading::model)}};
    std::vector<std::uint8_t> pixels(16, 255);
    pixels[0] = 0; // No red at the top left.
    list.items[0].material = meshes.add_material(scenery::plain_material(meshes.add_texture({2, 2, pixels})));
    const Shot front = shoot(list, {});
    CHECK(front.red(0, 50, 50) < 90);
    CHECK(std::min(front.red(0, 150, 50), front.red(0, 50, 150)) > 150);

    const Camera behind{{{0, 0, -2}, glm::angleAxis(glm::pi<double>(), Vec3{0, 1, 0})}};
    const Shot back = shoot(list, {behind, behind});
    CHECK(back.red(0, 150, 50) < 90);
    CHECK(back.red(0, 50, 50) > 120);
}

TEST_CASE_METHOD(Studio, "an x-ray item shows in its own place through what is just in front of it") {
    const Shot shot =
        shoot({.items = {square({{0.4, 0.2, -2}}, 0.1, 1, Shading::x_ray), square({{0, 0, -1.8}}, 4, 0)}}, {});
    CHECK(glm::distance(centre_of_white(shot, 0), {120, 90}) < 0.6);
}

TEST_CASE_METHOD(Studio, "a backdrop looks the same from everywhere") {
    const MeshId star = meshes.add({{.positions = {{8, 3, -50}, {12, 3, -50}, {12, 7, -50}, {8, 7, -50}},
                                     .normals = meshes[sheet].mesh->normals,
                                     .indices = meshes[sheet].mesh->indices,
                                     .colours = {4, glm::vec4(1)}}});
    const Shot shot =
        shoot({.items = {{.mesh = star, .shading = Shading::backdrop}}}, {Camera{}, Camera{{{20, 5, -30}}}});
    CHECK(glm::distance(centre_of_white(shot, 0), {120, 90}) < 0.6);
    CHECK(glm::distance(centre_of_white(shot, 1), {120, 90}) < 0.6);
}

TEST_CASE_METHOD(Studio, "the floor is darkened under what is on it or near it, and by no more for a second layer") {
    const Quat face_up = glm::angleAxis(-glm::half_pi<double>(), Vec3{1, 0, 0});
    const scenery::Shapes shapes(meshes, ASSETS_DIR);
    DrawList list{.items = {square({{0, 0, 0}, face_up}, 3, 1)}};
    list.items[0].cameras = seen_by::eyes;
    for (const Vec3& centre :
         {Vec3{-0.5, 0.05, -0.5}, {0.5, 0.05, -0.5}, {0.5, 0.05, -0.5}, {-0.5, 0.2, 0.5}, {0.5, 1, 0.5}}) {
        list.items.emplace_back(shapes.ball(centre, 0.1, {})).cameras = seen_by::light;
    }
    scenery::add_contact_shadows(meshes, shapes, list);
    const Camera above{{{0, 1, 0}, face_up}}; // A metre of floor is 100 pixels.
    const Shot shot = shoot(list, {above, above});
    const int touching = shot.red(0, 50, 50);
    CHECK(touching < 180);
    CHECK(shot.red(0, 150, 50) >= touching);
    CHECK(shot.red(0, 150, 50) < 190);
    CHECK(shot.red(0, 50, 150) > touching + 40);
    CHECK(shot.red(0, 50, 150) < 250);
    CHECK(shot.red(0, 150, 150) == 255);
    CHECK(shot.red(0, 70, 50) == 255);
}

TEST_CASE_METHOD(Studio, "a mirror shows what is in front of it as far behind it, and only within its glass") {
    const Quat facing_it = glm::angleAxis(glm::pi<double>(), Vec3{0, 1, 0});
    DrawList list{.items = {square({{0, 0, -1}}, 1, 0, Shading::mirror), // A metre wide, once the mesh is halved.
                            square({{0.3, 0.6, 1}, facing_it}, 0.15, 1),
                            square({{2.4, 0, 1}, facing_it}, 0.15, 1),  // Beyond the glass's edge.
                            square({{0, 0, -1.5}, facing_it}, 0.15, 1), // Behind the glass.
                            square({{0, 0, -5}}, 9, 0)}};
    list.items[0].mesh = meshes.add({{.positions = {{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}},
                                      .normals = meshes[sheet].mesh->normals,
                                      .indices = meshes[sheet].mesh->indices}});
    list.items[1].cameras = seen_by::onlooker;
    const Shot shot = shoot(list, {Camera{}, Camera{{{0.3, 0, 0}}}});
    // Its image is at (0.3, 0.6, -3).
    CHECK(glm::distance(centre_of_white(shot, 0), {110, 80}) < 0.6);
    CHECK(glm::distance(centre_of_white(shot, 1), {100, 80}) < 0.6);
}

} // namespace marionette
