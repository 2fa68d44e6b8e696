// Of MoveIt's semantic description of a robot, only the pairs of links that need no collision check are read.
#include "engine/formats/io/text_file.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/io/xml_file.hpp"
#include "engine/platform/status.hpp"

#include <marionette/robot.hpp>

#include <fmt/format.h>

#include <set>

namespace marionette {
using namespace formats;
namespace {

using Node = pugi::xml_node;

class SrdfReader {
public:
    SrdfReader(const XmlFile& file, const Model& robot) : file_(file) {
        for (const Link& link : robot.links) {
            joints_[link.name] = link.joint;
        }
    }

    std::vector<std::pair<int, int>> read(std::vector<std::string>& warnings) {
        const Node root = file_.root();
        if (std::string_view(root.name()) != "robot") {
            file_.fail(root, fmt::format("an SRDF file starts with <robot>, not <{}>", root.name()));
        }
        if (const Node link = root.child("link"); !link.empty()) {
            file_.fail(link, "this is a URDF file, not an SRDF file");
        }
        if (const Node macro =
                root.find_node([](Node node) { return std::string_view(node.name()).starts_with("xacro:"); })) {
            file_.fail(macro, "this is xacro, not plain SRDF; convert it with `xacro FILE -o robot.srdf`");
        }
        // As in MoveIt, the order of the elements does not matter, and the most specific one wins.
        for (const Node element : root.children("disable_default_collisions")) {
            if (const std::optional<int> joint = joint_in(element, "link")) {
                for (const auto& other : joints_) {
                    pairs_.insert(std::minmax(*joint, other.second));
                }
            }
        }
        for (const char* tag : {"enable_collisions", "disable_collisions"}) {
            for (const Node element : root.children(tag)) {
                set_pair(element);
            }
        }
        if (!first_unknown_.empty()) {
            if (pairs_.empty()) {
                throw Failure(first_unknown_ + "; is this the SRDF of another robot?");
            }
            warnings.push_back(fmt::format("{}; names that are passed over: {}", first_unknown_, unknown_.size()));
        }
        return {pairs_.begin(), pairs_.end()};
    }

private:
    std::optional<int> joint_in(Node element, const char* attribute) {
        const std::string name = element.attribute(attribute).value();
        if (name.empty()) {
            file_.fail(element, fmt::format(R"(<{}> needs {}="NAME")", element.name(), attribute));
        }
        if (const auto known = joints_.find(name); known != joints_.end()) {
            return known->second;
        }
        if (unknown_.insert(name).second && first_unknown_.empty()) {
            first_unknown_ = file_.message(element, fmt::format("the robot has no link named {}", quote(name)));
        }
        return std::nullopt;
    }

    void set_pair(Node element) {
        const std::optional<int> first = joint_in(element, "link1");
        const std::optional<int> second = joint_in(element, "link2");
        if (first && second && std::string_view(element.name()) == "enable_collisions") {
            pairs_.erase(std::minmax(*first, *second));
        } else if (first && second) {
            pairs_.insert(std::minmax(*first, *second));
        }
    }

    const XmlFile& file_;
    std::map<std::string, int> joints_;
    std::set<std::pair<int, int>> pairs_;
    std::set<std::string> unknown_;
    std::string first_unknown_;
};

} // namespace

Result<std::vector<std::pair<int, int>>> load_srdf(const std::filesystem::path& path, const Model& robot,
                                                   std::vector<std::string>& warnings) try {
    const std::string text = read_text_file(path).or_throw();
    const XmlFile file(text, path.string());
    return SrdfReader(file, robot).read(warnings);
} catch (const Failure& fault) {
    return Error{fault.what()};
}

} // namespace marionette
