// Each test writes a small glTF file, loads it, draws it, and compares pixels with the specifications' formulas:
// glTF 2.0's Appendix B, Khronos PBR Neutral's highlights, and VRMC_materials_mtoon 1.0.
#include "app/scenery/model_view.hpp"
#include "engine/formats/image/png.hpp"
#include "tests/engine/render/studio.hpp"

#include <glm/gtc/color_space.hpp>
#include <nlohmann/json.hpp>

#include <fstream>
#include <random>

namespace marionette {
namespace {

using Json = nlohmann::json;
using Rgb = glm::dvec3;
using Texel = glm::u8vec4;

constexpr double pi = glm::pi<double>();
const Rgb backdrop{0, 0, 0.5};

/// A square from -1 to 1 that faces +Z, whose texture coordinates span 0 to 1.
class Square {
public:
    Square() {
        std::filesystem::create_directory(folder_);
        set("POSITION", "VEC3", {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0});
        set("NORMAL", "VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
        set("TEXCOORD_0", "VEC2", {0, 1, 1, 1, 0, 0, 1, 0});
    }
    ~Square() { std::filesystem::remove_all(folder_); }
    Square(const Square&) = delete;
    Square& operator=(const Square&) = delete;

    Json& material() { return gltf["materials"][0]; }
    Json& pbr() { return material()["pbrMetallicRoughness"]; }
    Json& toon() { return material()["extensions"]["VRMC_materials_mtoon"]; }
    Json& primitive() { return gltf["meshes"][0]["primitives"][0]; }
    void make_unlit() { material()["extensions"]["KHR_materials_unlit"] = Json::object(); }

    std::size_t add_accessor(const char* type, const std::vector<float>& numbers) {
        gltf["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", 4 * floats_.size()}, {"byteLength", 4 * numbers.size()}});
        floats_.insert(floats_.end(), numbers.begin(), numbers.end());
        gltf["accessors"].push_back(
            {{"bufferView", gltf["accessors"].size()}, {"componentType", 5126}, {"count", 4}, {"type", type}});
        return gltf["accessors"].size() - 1;
    }

    void set(const char* attribute, const char* type, const std::vector<float>& numbers) {
        primitive()["attributes"][attribute] = add_accessor(type, numbers);
    }

    /// Gives a textureInfo. By default each texel is a flat block.
    Json add_texture(int width, const std::vector<Texel>& texels, const Json& sampler = {{"magFilter", 9728}}) {
        Texture texture{width, static_cast<int>(texels.size()) / width};
        for (const Texel& texel : texels) {
            texture.pixels.insert(texture.pixels.end(), {texel.r, texel.g, texel.b, texel.a});
        }
        const std::size_t index = gltf["textures"].size();
        const std::string name = std::to_string(index) + ".png";
        std::ofstream(folder_ / name, std::ios::binary) << formats::encode_png(texture);
        gltf["images"].push_back({{"uri", name}});
        gltf["samplers"].push_back(sampler);
        gltf["textures"].push_back({{"source", index}, {"sampler", index}});
        return {{"index", index}};
    }

    Model load() {
        std::ofstream(folder_ / "a.bin", std::ios::binary)
            .write(reinterpret_cast<const char*>(floats_.data()), std::ssize(floats_) * 4);
        gltf["buffers"] = {{{"uri", "a.bin"}, {"byteLength", 4 * floats_.size()}}};
        std::ofstream(folder_ / "a.gltf") << gltf;
        return load_model(folder_ / "a.gltf").or_throw();
    }

    Json gltf = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "materials": [{}], "accessors": [],
                    "meshes": [{"primitives": [{"mode": 5, "material": 0}]}]})"_json;

private:
    std::filesystem::path folder_ =
        std::filesystem::temp_directory_path() / ("marionette-" + std::to_string(std::random_device()()));
    std::vector<float> floats_;
};

Lighting lit_by(const Vec3& toward_sun, double sunlight, double ambient) {
    return make_lighting(toward_sun, Rgb(sunlight), [&](const glm::vec3& /*direction*/) { return Rgb(ambient); });
}

/// The left eye looks at the square's front from 2 m, so that it spans pixels 50 to 150. The right eye sees its back.
struct MaterialStudio : Studio, Square {
    Shot show(const Lighting& lighting = studio_lighting(), float seconds = 0) {
        const Model model = load();
        const scenery::ModelView view(model, meshes);
        DrawList list{.lighting = &lighting, .seconds = seconds};
        view.draw(model.skeleton, rest_pose(model.skeleton), glm::dmat4(1), {}, list);
        for (const double yaw : {0.0, pi}) {
            const Rigid wall = Rigid{.orientation = glm::angleAxis(yaw, Vec3{0, 1, 0})} * Rigid{{0, 0, -3}};
            list.items.push_back({sheet, matrix_of(Transform{wall.position, wall.orientation, Vec3(9)}), backdrop, 0,
                                  Shading::glowing, seen_by::eyes});
        }
        render::RenderQuality quality = render::quality_for(gpu);
        quality.specialised = specialised;
        return shoot(list, eyes, quality);
    }

    std::array<Camera, 2> eyes{Camera{{{0, 0, 2}}}, Camera{{{0, 0, -2}, glm::angleAxis(pi, Vec3{0, 1, 0})}}};
    bool specialised = GENERATE(true, false);
};

Rgb neutral(const Rgb& colour) {
    const double peak = std::max({colour.r, colour.g, colour.b});
    if (peak <= 0.76) {
        return colour;
    }
    const double new_peak = 1 - 0.24 * 0.24 / (peak + 1 - 2 * 0.76);
    const double kept = 1 / (0.15 * (peak - new_peak) + 1);
    return colour * new_peak / peak * kept + new_peak * (1 - kept);
}

Rgb decoded(const Texel& texel) {
    return glm::convertSRGBToLinear(Rgb(texel) / 255.0);
}

/// From the square's point at this pixel of the left eye, toward that eye.
Vec3 view_from(int x, int y) {
    return glm::normalize(Vec3{100 - (x + 0.5), y + 0.5 - 100, 100});
}

/// The radiance under a sun that makes a white Lambertian surface 1.
Rgb reflected(const Rgb& base, double metallic, double roughness, const Vec3& n, const Vec3& sun, const Vec3& v) {
    const Vec3 l = glm::normalize(sun);
    const Vec3 h = glm::normalize(l + v);
    const double a2 = std::pow(roughness, 4);
    const auto masking = [&](double cosine) { return cosine + std::sqrt(a2 + (1 - a2) * cosine * cosine); };
    const double specular =
        a2 / (pi * std::pow(std::pow(dot(n, h), 2) * (a2 - 1) + 1, 2)) / masking(dot(n, l)) / masking(dot(n, v));
    const double grazing = std::pow(1 - dot(v, h), 5);
    const Rgb metal = specular * (base + (1.0 - base) * grazing);
    const Rgb dielectric = glm::mix(base / pi, Rgb(specular), 0.04 + 0.96 * grazing);
    return glm::mix(dielectric, metal, metallic) * pi * dot(n, l);
}

void expect(const Shot& shot, int x, int y, const Rgb& linear, int eye = 0) {
    const glm::ivec3 shown = shot.rgb(eye, x, y);
    const Rgb wanted = 255.0 * glm::convertLinearToSRGB(linear);
    CAPTURE(eye, x, y, shown.r, shown.g, shown.b, wanted.r, wanted.g, wanted.b);
    CHECK(glm::all(glm::lessThan(glm::abs(Rgb(shown) - wanted), Rgb(2))));
}

} // namespace

TEST_CASE_METHOD(MaterialStudio, "an unlit colour is its factor times its sRGB texture times its vertex colours") {
    make_unlit();
    const Texel texel{200, 100, 255, 255};
    pbr() = {{"baseColorFactor", {1, 0.8, 0.5, 1}}, {"baseColorTexture", add_texture(1, {texel})}};
    set("COLOR_0", "VEC3", {0, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1});
    const Shot shot = show();
    expect(shot, 75, 100, Rgb{0.255, 0.8, 0.5} * decoded(texel));
    expect(shot, 140, 100, Rgb{0.905, 0.8, 0.5} * decoded(texel));
}

TEST_CASE_METHOD(MaterialStudio, "alpha is ignored, cut off or blended, as the mode says") {
    make_unlit();
    const Rgb red{1, 0, 0};
    pbr() = {
        {"baseColorFactor", {1, 1, 1, 0.8}},
        {"baseColorTexture", add_texture(4, {{255, 0, 0, 0}, {255, 0, 0, 102}, {255, 0, 0, 153}, {255, 0, 0, 204}})}};
    const auto expect_cover = [&](const std::array<double, 4>& shares) {
        const Shot shot = show();
        for (int block = 0; block < 4; ++block) {
            expect(shot, 62 + 25 * block, 100, glm::mix(backdrop, red, shares[block]));
        }
    };
    expect_cover({1, 1, 1, 1});
    material()["alphaMode"] = "MASK";
    expect_cover({0, 0, 0, 1});
    material()["alphaCutoff"] = 0.4;
    expect_cover({0, 0, 1, 1});
    material()["alphaMode"] = "BLEND";
    expect_cover({0, 0.32, 0.48, 0.64});
}

TEST_CASE_METHOD(MaterialStudio, "panes of glass are blended from far to near, from either side") {
    make_unlit();
    material().update({{"alphaMode", "BLEND"}, {"doubleSided", true}});
    pbr()["baseColorFactor"] = {1, 0, 0, 0.5};
    gltf["materials"][1] = Json(material());
    gltf["materials"][1]["pbrMetallicRoughness"]["baseColorFactor"] = {0, 1, 0, 0.5};
    gltf["meshes"][1] = Json(gltf["meshes"][0]);
    gltf["meshes"][1]["primitives"][0]["material"] = 1;
    gltf["nodes"].push_back({{"mesh", 1}, {"translation", {0, 0, -0.5}}});
    // With multiview, both eyes are drawn in one order. So here they stand together, as a person's do.
    const auto [front, back] = eyes;
    for (const auto& [camera, panes] : {std::pair(front, Rgb{0.5, 0.25, 0}), std::pair(back, Rgb{0.25, 0.5, 0})}) {
        eyes = {camera, camera};
        const Shot shot = show();
        expect(shot, 100, 100, panes + 0.25 * backdrop, 0);
        expect(shot, 100, 100, panes + 0.25 * backdrop, 1);
    }
}

TEST_CASE_METHOD(MaterialStudio, "only a double-sided material has a back, which is lit by the reversed normal") {
    const Vec3 sun{0, 0.6, -0.8};
    const Lighting lighting = lit_by(sun, 0.5, 0);
    pbr() = {{"metallicFactor", 0}};
    expect(show(lighting), 100, 100, backdrop, 1);
    material()["doubleSided"] = true;
    const Shot shot = show(lighting);
    expect(shot, 100, 100, Rgb(0), 0);
    expect(shot, 100, 100, neutral(0.5 * reflected(Rgb(1), 0, 1, {0, 0, -1}, sun, {0, 0, -1})), 1);
}

TEST_CASE_METHOD(MaterialStudio, "a mirrored node keeps its front") {
    const Vec3 sun{0, 0.6, 0.8};
    pbr() = {{"metallicFactor", 0}};
    gltf["nodes"][0]["scale"] = {-1, 1, 1};
    const Shot shot = show(lit_by(sun, 0.5, 0));
    expect(shot, 100, 100, neutral(0.5 * reflected(Rgb(1), 0, 1, {0, 0, 1}, sun, {0, 0, 1})), 0);
    expect(shot, 100, 100, backdrop, 1);
}

TEST_CASE_METHOD(MaterialStudio, "metalness and roughness, from factors and a linear map, give the specified BRDF") {
    const Vec3 sun{0.3, 0.2, 1};
    const Rgb base{0.9, 0.5, 0.2};
    const std::vector<Texel> finishes{{0, 255, 0, 255}, {0, 128, 0, 255}, {0, 200, 255, 255}, {0, 110, 128, 255}};
    pbr() = {{"baseColorFactor", {base.r, base.g, base.b, 1}},
             {"roughnessFactor", 0.9},
             {"metallicFactor", 0.95},
             {"metallicRoughnessTexture", add_texture(2, finishes)}};
    const Shot shot = show(lit_by(sun, 0.9, 0));
    for (const int x : {60, 95, 110, 130}) {
        for (const int y : {65, 90, 105, 140}) {
            const Rgb finish = Rgb(finishes[y / 100 * 2 + x / 100]) / 255.0;
            expect(shot, x, y,
                   neutral(0.9 * reflected(base, 0.95 * finish.b, 0.9 * finish.g, {0, 0, 1}, sun, view_from(x, y))));
        }
    }
}

TEST_CASE_METHOD(MaterialStudio, "a normal map has +X right and +Y up, with tangents or without, and is scaled") {
    const Vec3 sun{0.5, 0.7, 1};
    const std::vector<Texel> normals{
        {200, 128, 230, 255}, {56, 128, 230, 255}, {128, 200, 230, 255}, {128, 56, 230, 255}};
    pbr() = {{"metallicFactor", 0}};
    material()["normalTexture"] = add_texture(2, normals);
    material()["normalTexture"]["scale"] = 0.8;
    const auto expect_frame = [&](const glm::dmat3& frame) {
        const Shot shot = show(lit_by(sun, 0.7, 0));
        for (int block = 0; block < 4; ++block) {
            const Vec3 normal = frame * glm::normalize((Rgb(normals[block]) / 127.5 - 1.0) * Vec3{0.8, 0.8, 1});
            const int x = 75 + block % 2 * 50;
            const int y = 75 + block / 2 * 50;
            expect(shot, x, y, neutral(0.7 * reflected(Rgb(1), 0, 1, normal, sun, view_from(x, y))));
        }
    };
    expect_frame(glm::dmat3(1));
    set("TANGENT", "VEC4", {0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1});
    expect_frame({{0, 1, 0}, {1, 0, 0}, {0, 0, 1}});
}

TEST_CASE_METHOD(MaterialStudio, "white of any finish vanishes in a uniform environment") {
    pbr()["metallicRoughnessTexture"] =
        add_texture(2, {{0, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 255, 255, 255}});
    const Shot shot = show(lit_by({0, 0, 1}, 0, 0.5));
    for (int block = 0; block < 4; ++block) {
        expect(shot, 55 + block % 2 * 90, 55 + block / 2 * 90, neutral(Rgb(0.5)));
    }
}

TEST_CASE_METHOD(MaterialStudio, "polished metal mirrors the environment, and a matte surface shows its cosine mean") {
    const Lighting lighting =
        make_lighting({0, 0, 1}, {}, [](const glm::vec3& toward) { return 0.35F + 0.3F * toward; });
    pbr()["roughnessFactor"] = 0;
    const Shot shot = show(lighting);
    for (const auto& [x, y] : {std::pair{60, 70}, {140, 60}, {100, 145}}) {
        expect(shot, x, y, neutral(0.35 + 0.3 * glm::reflect(-view_from(x, y), Vec3{0, 0, 1})));
    }
    pbr() = {{"metallicFactor", 0}};
    expect(show(lighting), 100, 100, neutral({0.35, 0.35, 0.35 + 0.3 * 2 / 3}));
}

TEST_CASE_METHOD(MaterialStudio,
                 "occlusion dims the environment by its strength, on its own coordinates, but not the sun") {
    pbr() = {{"metallicFactor", 0}, {"baseColorTexture", add_texture(1, {Texel(255)})}};
    set("TEXCOORD_1", "VEC2", {1, 1, 0, 1, 1, 0, 0, 0});
    material()["occlusionTexture"] = add_texture(2, {{51, 255, 255, 255}, {255, 0, 0, 255}});
    material()["occlusionTexture"].update({{"strength", 0.75}, {"texCoord", 1}});
    const Shot shot = show(lit_by({0, 0, 1}, 0.2, 0.4));
    const auto sun = [](int x) { return 0.2 * reflected(Rgb(1), 0, 1, {0, 0, 1}, {0, 0, 1}, view_from(x, 100)); };
    expect(shot, 75, 100, neutral(sun(75) + 0.4));
    expect(shot, 125, 100, neutral(sun(125) + 0.4 * (1 + 0.75 * (0.2 - 1))));
}

TEST_CASE_METHOD(MaterialStudio, "emission is its factor times its sRGB map and its strength, and is tone mapped") {
    const std::vector<Texel> texels{{60, 90, 120, 255}, {255, 200, 128, 255}};
    material() = {{"emissiveFactor", {1, 0.5, 0.25}},
                  {"emissiveTexture", add_texture(2, texels)},
                  {"extensions", {{"KHR_materials_emissive_strength", {{"emissiveStrength", 4}}}}}};
    const Shot shot = show(lit_by({0, 0, 1}, 0, 0));
    expect(shot, 75, 100, neutral(Rgb{4, 2, 1} * decoded(texels[0])));
    expect(shot, 125, 100, neutral(Rgb{4, 2, 1} * decoded(texels[1])));
}

TEST_CASE_METHOD(MaterialStudio, "a sampler repeats, clamps or mirrors each way, and filters as it says") {
    make_unlit();
    set("TEXCOORD_0", "VEC2", {0, 2, 2, 2, 0, 0, 2, 0});
    const std::vector<Texel> texels{{0, 0, 0, 255}, {255, 0, 0, 255}, {0, 255, 0, 255}, {255, 255, 0, 255}};
    const auto sampled = [&](const Json& sampler) {
        pbr()["baseColorTexture"] = add_texture(2, texels, sampler);
        return show();
    };
    constexpr int nearest = 9728;
    const Shot repeated_and_clamped = sampled({{"magFilter", nearest}, {"wrapT", 33071}});
    expect(repeated_and_clamped, 105, 105, {0, 1, 0});
    expect(repeated_and_clamped, 145, 145, {1, 1, 0});
    const Shot mirrored_and_repeated = sampled({{"magFilter", nearest}, {"wrapS", 33648}});
    expect(mirrored_and_repeated, 105, 105, {1, 0, 0});
    expect(mirrored_and_repeated, 145, 145, {0, 1, 0});
    expect(sampled({{"magFilter", 9729}}), 74, 82, {0.48, 0.8, 0});

    // Each pixel now spans two repeats, and its centre falls on the first texel's.
    set("TEXCOORD_0", "VEC2", {-0.75, 199.25, 199.25, 199.25, -0.75, -0.75, 199.25, -0.75});
    expect(sampled({{"minFilter", nearest}}), 100, 100, {0, 0, 0});
    expect(sampled({{"minFilter", 9987}}), 100, 100, {0.5, 0.5, 0});
}

TEST_CASE_METHOD(MaterialStudio, "a morph target moves the picture by its weight") {
    make_unlit();
    primitive()["targets"] = {{{"POSITION", add_accessor("VEC3", {0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0})}}};
    gltf["meshes"][0]["weights"] = {0.4};
    const Shot shot = show();
    expect(shot, 168, 100, Rgb(1));
    expect(shot, 171, 100, backdrop);
    expect(shot, 51, 100, Rgb(1));
}

TEST_CASE_METHOD(MaterialStudio, "a hole in a material is a hole in its shadow") {
    pbr() = {{"metallicFactor", 0}};
    gltf["materials"][1] = {{"alphaMode", "MASK"},
                            {"pbrMetallicRoughness", {{"baseColorTexture", add_texture(2, {Texel(0), Texel(255)})}}}};
    gltf["meshes"][1] = Json(gltf["meshes"][0]);
    gltf["meshes"][1]["primitives"][0]["material"] = 1;
    gltf["nodes"].push_back({{"mesh", 1}, {"translation", {0, 0, 2.5}}}); // Behind the eye.
    const Shot shot = show(lit_by({0, 0, 1}, 0.5, 0));
    expect(shot, 75, 100, neutral(0.5 * reflected(Rgb(1), 0, 1, {0, 0, 1}, {0, 0, 1}, view_from(75, 100))));
    expect(shot, 125, 100, Rgb(0));
}

TEST_CASE_METHOD(MaterialStudio,
                 "MToon steps from its shade to its colour, and adds ambient light, a rim and a matcap") {
    const Rgb base{0.8, 0.6, 0.4};
    const Texel shade{255, 128, 200, 255};
    pbr()["baseColorFactor"] = {base.r, base.g, base.b, 1};
    set("COLOR_0", "VEC3", std::vector<float>(12, 0)); // MToon ignores them.
    toon() = {{"specVersion", "1.0"},
              {"shadeColorFactor", {0.2, 0.3, 0.6}},
              {"shadeMultiplyTexture", add_texture(1, {shade})},
              {"shadingToonyFactor", 0.75},
              {"shadingShiftFactor", -1},
              {"shadingShiftTexture", add_texture(4, {Texel(0), Texel(102), Texel(153), Texel(255)})}};
    toon()["shadingShiftTexture"]["scale"] = 0.8;
    const Lighting lighting = lit_by({0.8, 0, 0.6}, 0.6, 0.2);
    const auto lit = [&](double share) {
        return 0.6 * glm::mix(Rgb{0.2, 0.3, 0.6} * decoded(shade), base, share) + 0.2 * base;
    };
    const Shot plain = show(lighting); // The shading is -0.4, -0.08, 0.08 and 0.4, and the step spans -0.25 to 0.25.
    expect(plain, 62, 100, lit(0));
    expect(plain, 87, 100, lit(0.34));
    expect(plain, 112, 100, lit(0.66));
    expect(plain, 137, 100, lit(1));

    toon().update({{"parametricRimColorFactor", {0, 0.5, 0}},
                   {"parametricRimFresnelPowerFactor", 2},
                   {"parametricRimLiftFactor", 0.5},
                   {"rimLightingMixFactor", 0.5},
                   {"matcapFactor", {0.3, 0, 0}},
                   {"matcapTexture", add_texture(2, {Texel(255), Texel(0), Texel(0), Texel(0)})}});
    const Shot rimmed = show(lighting);
    const auto rim = [](int x, int y) { return Rgb{0, 0.5, 0} * std::pow(1.5 - view_from(x, y).z, 2); };
    // Against the line of sight, the normal in each corner leans toward that corner of the matcap.
    expect(rimmed, 55, 55, neutral(lit(0) + 0.9 * (rim(55, 55) + Rgb{0.3, 0, 0})));
    expect(rimmed, 55, 145, neutral(lit(0) + 0.9 * rim(55, 145)));
    expect(rimmed, 145, 145, neutral(lit(1) + 0.9 * rim(145, 145)));
}

TEST_CASE_METHOD(MaterialStudio, "an MToon outline is as wide as it says, in metres or as a share of the view") {
    // The normals lean outward, so that the far side's hull shows round the square.
    set("NORMAL", "VEC3", {-1, 0, 0, 1, 0, 0, -1, 0, 0, 1, 0, 0});
    toon() = {{"specVersion", "1.0"},
              {"outlineWidthMode", "worldCoordinates"},
              {"outlineWidthFactor", 0.2},
              {"outlineColorFactor", {0.5, 0.25, 0}},
              {"outlineLightingMixFactor", 0}};
    const auto expect_width = [&](int pixels) {
        const Shot shot = show();
        expect(shot, 150 + pixels - 2, 100, {0.5, 0.25, 0}, 1);
        expect(shot, 150 + pixels + 1, 100, backdrop, 1);
        expect(shot, 153, 100, backdrop, 0); // Only its back is drawn.
    };
    expect_width(10);
    toon()["outlineWidthMode"] = "screenCoordinates";
    expect_width(40);
    toon()["outlineWidthMultiplyTexture"] = add_texture(1, {{0, 128, 0, 255}});
    expect_width(20);
}

TEST_CASE_METHOD(MaterialStudio, "an MToon texture scrolls and turns with time") {
    pbr()["baseColorTexture"] = add_texture(2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 0, 255}});
    const Lighting lighting = lit_by({0, 0, 1}, 0, 0.5);
    toon() = {{"specVersion", "1.0"}, {"uvAnimationScrollXSpeedFactor", 0.25}};
    expect(show(lighting, 2), 75, 75, {0, 0.5, 0});
    // A quarter turn takes (0.25, 0.25) to (0.25, 0.75), by the specification's matrix.
    toon() = {{"specVersion", "1.0"}, {"uvAnimationRotationSpeedFactor", pi / 4}};
    expect(show(lighting, 2), 75, 75, {0, 0, 0.5});
}

} // namespace marionette
