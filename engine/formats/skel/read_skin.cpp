#include "engine/formats/skel/skel_parts.hpp"

#include "engine/formats/image/texture_file.hpp"
#include "engine/formats/skel/block_words.hpp"
#include "ik/model/surface.hpp"

#include <fmt/format.h>

#include <cmath>

namespace marionette::formats {
namespace {

/// Its functions throw a Failure.
class SkinReader {
public:
    SkinReader(const std::filesystem::path& path, int joints) : path_(path), words_(path), joints_(joints) {}

    void read_into(Model& model) {
        for (std::string_view word = words_.next(); !word.empty(); word = words_.next()) {
            const std::string keyword = lower_case(word);
            if (!place_of_block_.emplace(keyword, words_.place()).second) {
                words_.fail(fmt::format("this is the second {} block", keyword));
            }
            read_block(keyword);
        }
        check_counts();
        ik::finish_normals(part_.mesh);
        part_.name = path_.stem().string();
        part_.skin = model.skins.size();
        if (!texture_.empty() && !part_.mesh.uvs.empty()) {
            part_.texture = TextureCache(model, path_).find(texture_);
        }
        part_.colour = part_.texture ? glm::vec3(1) : ik::neutral_grey;
        model.skins.push_back(std::move(skin_));
        model.parts.push_back(std::move(part_));
    }

private:
    /// The largest index of a kind, checked once all blocks are read, since they may come in any order.
    struct IndexBound {
        std::size_t needed = 0;
        std::string place;
    };

    std::uint32_t index(std::string_view what, IndexBound& bound) {
        const std::size_t value = words_.whole_number(what);
        if (value >= bound.needed) {
            bound = {value + 1, words_.place()};
        }
        return static_cast<std::uint32_t>(value);
    }

    void read_block(const std::string& keyword) {
        Mesh& mesh = part_.mesh;
        if (keyword == "positions" || keyword == "normals") {
            auto& vectors = keyword == "positions" ? mesh.positions : mesh.normals;
            words_.list(keyword, [&] { vectors.emplace_back(words_.vector(keyword)); });
        } else if (keyword == "texcoords") {
            words_.list(keyword, [&] {
                const double u = words_.number(keyword);
                mesh.uvs.emplace_back(u, 1 - words_.number(keyword));
            });
        } else if (keyword == "triangles") {
            words_.list(keyword, [&] {
                for (int corner = 0; corner < 3; ++corner) {
                    mesh.indices.push_back(index(keyword, vertex_bound_));
                }
            });
        } else if (keyword == "skinweights") {
            words_.list(keyword, [&] { read_weights(); });
        } else if (keyword == "bindings") {
            words_.list(keyword, [&] { read_binding(); });
        } else if (keyword == "material") {
            read_material();
        } else {
            words_.fail(fmt::format("unknown word {}; the blocks of a .skin file are positions, normals, texcoords, "
                                    "skinweights, triangles, bindings and material",
                                    quote(keyword)));
        }
    }

    void read_weights() {
        std::vector<Influence> influences;
        for (std::size_t count = words_.whole_number("skinweights"); count > 0; --count) {
            influences.push_back(
                {index("skinweights", joint_bound_), static_cast<float>(words_.number("skinweights"))});
            if (influences.back().weight < 0) {
                words_.fail(fmt::format("the weight {} is below zero", influences.back().weight));
            }
        }
        ik::append_influences(part_.weights, influences);
    }

    void read_binding() {
        words_.expect("matrix");
        if (static_cast<int>(skin_.size()) == joints_) {
            words_.fail(fmt::format(
                "there are more bindings than the skeleton's {} joints; is it the right .skel file?", joints_));
        }
        words_.expect("{");
        glm::dmat4 world(1);
        for (int column = 0; column < 4; ++column) {
            world[column] = {words_.vector("matrix"), column == 3 ? 1 : 0};
        }
        words_.expect("}");
        if (!std::isnormal(glm::determinant(world))) {
            words_.fail("this matrix is flat, so it cannot be inverted");
        }
        skin_.push_back({static_cast<int>(skin_.size()), glm::inverse(world)});
    }

    void read_material() {
        bool after_texture = false;
        for (std::string_view word = words_.next(); word != "}"; word = words_.next()) {
            if (word.empty()) {
                words_.fail("the file ends inside the material; a } is missing");
            }
            if (after_texture) {
                texture_ = unquoted(word);
            }
            after_texture = lower_case(word) == "texture";
        }
    }

    void check_counts() const {
        const Mesh& mesh = part_.mesh;
        const std::size_t vertices = mesh.positions.size();
        for (const char* block : {"positions", "skinweights", "triangles", "bindings"}) {
            if (!place_of_block_.contains(block)) {
                words_.fail(fmt::format("the file ends with no {} block", block));
            }
        }
        for (const auto& [block, count] : {std::pair{"normals", mesh.normals.size()},
                                           {"texcoords", mesh.uvs.size()},
                                           {"skinweights", part_.weights.starts.size() - 1}}) {
            if (const auto place = place_of_block_.find(block); place != place_of_block_.end() && count != vertices) {
                throw Failure(
                    fmt::format("{}there are {} {}, but {} positions", place->second, count, block, vertices));
            }
        }
        if (vertex_bound_.needed > vertices) {
            throw Failure(fmt::format("{}there is no vertex {}: there are {}, counted from 0", vertex_bound_.place,
                                      vertex_bound_.needed - 1, vertices));
        }
        if (joint_bound_.needed > skin_.size()) {
            throw Failure(fmt::format("{}there is no joint {}: {} have bindings, counted from 0", joint_bound_.place,
                                      joint_bound_.needed - 1, skin_.size()));
        }
        if (skin_.empty() || mesh.indices.empty()) {
            words_.fail("a skin needs at least one triangle and one binding");
        }
    }

    std::filesystem::path path_;
    BlockWords words_;
    int joints_;
    Part part_;
    Skin skin_;
    std::string texture_;
    std::map<std::string, std::string> place_of_block_;
    IndexBound vertex_bound_;
    IndexBound joint_bound_;
};

} // namespace

void read_skin(const std::filesystem::path& path, Model& model) {
    SkinReader(path, own_joint_count(model.skeleton)).read_into(model);
}

} // namespace marionette::formats
