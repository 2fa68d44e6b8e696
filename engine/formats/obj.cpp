#include "engine/formats/obj.hpp"

#include "engine/formats/colour.hpp"
#include "engine/formats/text_file.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <tiny_obj_loader.h>

#include <charconv>
#include <cmath>
#include <sstream>
#include <unordered_map>

namespace marionette {
namespace {

using Fault = std::optional<std::string>;

std::string_view take_word(std::string_view& line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    line.remove_prefix(word.size());
    return word;
}

template <typename Number>
std::optional<Number> number_in(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    Number number{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

/// tinyobjloader reads a bad number as zero and drops a face with a bad index, so statements are checked first.
class StatementChecker {
public:
    Fault check(std::string_view statement) {
        const std::string_view keyword = take_word(statement);
        if (keyword == "v" || keyword == "vn") {
            ++(keyword == "v" ? vertices_ : normals_);
            return check_vector(statement);
        }
        return keyword == "f" ? check_face(statement) : std::nullopt;
    }

private:
    static Fault check_vector(std::string_view words) {
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view word = take_word(words);
            if (word.empty()) {
                return "three numbers are needed here";
            }
            if (const auto number = number_in<double>(word); !number || !std::isfinite(static_cast<float>(*number))) {
                return fmt::format("'{}' is not a finite number, written like -1.5", word);
            }
        }
        return std::nullopt;
    }

    static Fault check_index(std::string_view word, std::string_view kind, int count) {
        const auto index = number_in<int>(word);
        if (index && *index != 0 && -count <= *index && *index <= count) {
            return std::nullopt;
        }
        return fmt::format("there is no {} '{}': {} come before this face, counted from 1", kind, word, count);
    }

    [[nodiscard]] Fault check_face(std::string_view words) const {
        int corners = 0;
        for (std::string_view corner = take_word(words); !corner.empty(); corner = take_word(words), ++corners) {
            const std::size_t first_slash = corner.find('/');
            const std::size_t last_slash = corner.rfind('/');
            Fault fault = check_index(corner.substr(0, first_slash), "vertex", vertices_);
            if (!fault && last_slash != first_slash) {
                fault = check_index(corner.substr(last_slash + 1), "normal", normals_);
            }
            if (fault) {
                return fault;
            }
        }
        return corners < 3 ? Fault("a face needs at least three corners") : std::nullopt;
    }

    int vertices_ = 0;
    int normals_ = 0;
};

/// The text without comments, and with each statement on one line.
Result<std::string> checked_statements(const std::string& text, const std::string& name) {
    StatementChecker checker;
    std::istringstream lines(text + '\n'); // One more, in case the last line is continued.
    std::string statements;
    std::size_t start = 0;
    int line_number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++line_number;
        line.erase(std::min(line.find('#'), line.size()));
        line.erase(line.find_last_not_of(" \t") + 1);
        statements += line;
        if (line.ends_with('\\')) {
            statements.back() = ' ';
            continue;
        }
        if (const Fault fault = checker.check(std::string_view(statements).substr(start))) {
            return Error{fmt::format("{}:{}: {}", name, line_number, *fault)};
        }
        statements += '\n';
        start = statements.size();
    }
    return statements;
}

/// Gives each vertex with a zero normal that of the faces round it, weighted by area, and makes all of unit length.
void finish_normals(Mesh& mesh) {
    std::vector<glm::dvec3> of_faces(mesh.positions.size(), glm::dvec3(0));
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return glm::dvec3(mesh.positions[mesh.indices[first + i]]); };
        const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t i = 0; i < 3; ++i) {
            of_faces[mesh.indices[first + i]] += area;
        }
    }
    for (std::size_t vertex = 0; vertex < of_faces.size(); ++vertex) {
        const glm::dvec3 given = mesh.normals[vertex];
        const glm::dvec3 normal = given == glm::dvec3(0) ? of_faces[vertex] : given;
        mesh.normals[vertex] = normal == glm::dvec3(0) ? glm::dvec3(0, 1, 0) : glm::normalize(normal);
    }
}

/// OBJ indexes positions and normals apart. Each pair that is used becomes a vertex; a missing normal is zero.
Mesh joined(const tinyobj::attrib_t& values, const std::vector<tinyobj::index_t>& corners) {
    Mesh mesh;
    std::unordered_map<std::uint64_t, std::uint32_t> vertex_of_pair;
    for (const tinyobj::index_t& corner : corners) {
        const auto pair =
            static_cast<std::uint64_t>(corner.vertex_index) << 32 | static_cast<std::uint32_t>(corner.normal_index);
        const auto [entry, is_new] =
            vertex_of_pair.try_emplace(pair, static_cast<std::uint32_t>(mesh.positions.size()));
        if (is_new) {
            mesh.positions.emplace_back(glm::make_vec3(&values.vertices[3 * corner.vertex_index]));
            mesh.normals.push_back(corner.normal_index < 0
                                       ? glm::vec3(0)
                                       : glm::vec3(glm::make_vec3(&values.normals[3 * corner.normal_index])));
        }
        mesh.indices.push_back(entry->second);
    }
    return mesh;
}

struct ObjFile {
    tinyobj::attrib_t values;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
};

/// Reads MTL files from beside the OBJ file, in any encoding. One that is missing gives no colours.
class MaterialsBeside : public tinyobj::MaterialReader {
public:
    explicit MaterialsBeside(const std::filesystem::path& obj)
        : folder_(std::filesystem::absolute(obj).parent_path()) {}

    bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                    std::map<std::string, int>* index_by_name, std::string* warnings, std::string* errors) override {
        const Result<std::string> text = read_text_file(folder_ / name);
        if (!text) {
            return false;
        }
        std::istringstream stream(*text);
        tinyobj::LoadMtl(index_by_name, materials, &stream, warnings, errors);
        return true;
    }

private:
    std::filesystem::path folder_;
};

Result<ObjFile> load_obj(const std::filesystem::path& path, tinyobj::MaterialReader* material_reader) {
    const auto text = read_text_file(path);
    if (!text) {
        return text.error();
    }
    const auto statements = checked_statements(*text, path.string());
    if (!statements) {
        return statements.error();
    }
    std::istringstream stream(*statements);
    ObjFile file;
    std::string warnings;
    std::string errors;
    if (!tinyobj::LoadObj(&file.values, &file.shapes, &file.materials, &warnings, &errors, &stream, material_reader)) {
        return Error{fmt::format("{}: {}", path.string(), errors.substr(0, errors.find('\n')))};
    }
    std::erase_if(file.shapes, [](const tinyobj::shape_t& shape) { return shape.mesh.indices.empty(); });
    if (file.shapes.empty()) {
        return Error{fmt::format("{}: there are no faces; is it an OBJ mesh?", path.string())};
    }
    return file;
}

} // namespace

Result<Mesh> read_obj(const std::filesystem::path& path) {
    const Result<ObjFile> file = load_obj(path, nullptr);
    if (!file) {
        return file.error();
    }
    std::vector<tinyobj::index_t> corners;
    for (const tinyobj::shape_t& shape : file->shapes) {
        corners.insert(corners.end(), shape.mesh.indices.begin(), shape.mesh.indices.end());
    }
    Mesh mesh = joined(file->values, corners);
    finish_normals(mesh);
    return mesh;
}

Result<std::vector<Surface>> read_obj_surfaces(const std::filesystem::path& path) {
    MaterialsBeside material_reader(path);
    const Result<ObjFile> file = load_obj(path, &material_reader);
    if (!file) {
        return file.error();
    }
    std::map<int, std::vector<tinyobj::index_t>> corners_by_material;
    for (const tinyobj::shape_t& shape : file->shapes) {
        for (std::size_t corner = 0; corner < shape.mesh.indices.size(); ++corner) {
            corners_by_material[shape.mesh.material_ids[corner / 3]].push_back(shape.mesh.indices[corner]);
        }
    }
    std::vector<Surface> surfaces;
    for (const auto& [material, corners] : corners_by_material) {
        surfaces.push_back({transformed(joined(file->values, corners), glm::dmat4(1))});
        if (material >= 0) {
            surfaces.back().colour = linear_from_srgb(glm::vec3(glm::make_vec3(file->materials[material].diffuse)));
        }
    }
    return surfaces;
}

} // namespace marionette
