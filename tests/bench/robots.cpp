// TRAC-IK's benchmark. KDL's forward kinematics makes the targets, and checks everyone's answers.
#include "engine/formats/lookup.hpp"
#include "tests/bench/measures.hpp"
#include "tests/bench/race.hpp"
#include "tests/bench/worst_cases.hpp"
#include "tests/ik/allocation_count.hpp"
#include "tests/ik/rigs.hpp"

#include <marionette/chain.hpp>
#include <marionette/model.hpp>

#include <kdl/chainfksolverpos_recursive.hpp>
#include <kdl/chainiksolverpos_lma.hpp>
#include <kdl/chainiksolverpos_nr.hpp>
#include <kdl/chainiksolverpos_nr_jl.hpp>
#include <kdl/chainiksolvervel_pinv.hpp>
#include <kdl/chainiksolvervel_pinv_givens.hpp>
#include <kdl/chainiksolvervel_wdls.hpp>

#include <sstream>
#include <valarray>

namespace marionette {
using namespace formats;
namespace {

constexpr int target_count = 10'000;
constexpr int tuning_count = 300; // Targets on which KDL's settings are compared.
constexpr int batch = 1000;
constexpr double tolerance = 1e-5;
constexpr double following_offset = 0.02;

KDL::Vector to_kdl(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

KDL::Frame to_kdl(const Transform& frame) {
    const Quat& turn = frame.orientation;
    return {KDL::Rotation::Quaternion(turn.x, turn.y, turn.z, turn.w), to_kdl(frame.position)};
}

Rigid from_kdl(const KDL::Frame& frame) {
    Quat turn;
    frame.M.GetQuaternion(turn.x, turn.y, turn.z, turn.w);
    return {{frame.p.x(), frame.p.y(), frame.p.z()}, turn};
}

struct Robot {
    /// Fixed joints are folded away, which makes KDL faster.
    Robot(Skeleton own, int tip) : skeleton(std::move(own)), effector(tip) {
        Transform after;
        std::vector<KDL::Segment> segments;
        for (int index = effector; index != no_joint; index = skeleton[index].parent) {
            const Joint& joint = skeleton[index];
            if (joint.mimic || value_count(joint.kind) > 1) {
                throw Failure(fmt::format("KDL has no joint like {}", joint.name));
            }
            if (joint.kind == JointKind::fixed) {
                after = joint.origin * after;
                continue;
            }
            Transform before = joint.origin;
            for (; skeleton[index].parent != no_joint && skeleton[skeleton[index].parent].kind == JointKind::fixed;) {
                index = skeleton[index].parent;
                before = skeleton[index].origin * before;
            }
            const auto type = joint.kind == JointKind::hinge ? KDL::Joint::RotAxis : KDL::Joint::TransAxis;
            segments.emplace_back(KDL::Joint(to_kdl(before.position), to_kdl(before.orientation * joint.axis), type),
                                  to_kdl(before * std::exchange(after, {})));
            joints.insert(joints.begin(), static_cast<int>(&joint - skeleton.joints().data()));
        }
        std::for_each(segments.rbegin(), segments.rend(), [&](const KDL::Segment& one) { chain.addSegment(one); });
        if (joints.empty()) {
            throw Failure(fmt::format("no joint moves {}", skeleton[effector].name));
        }
    }

    [[nodiscard]] int size() const { return static_cast<int>(joints.size()); }
    [[nodiscard]] const Joint& joint(int place) const { return skeleton[joints[place]]; }
    template <typename Function>
    [[nodiscard]] KDL::JntArray each(const Function& value_of) const {
        KDL::JntArray values(size());
        for (int place = 0; place < size(); ++place) {
            values(place) = value_of(joint(place), place);
        }
        return values;
    }
    /// Tries whole turns.
    bool bring_within_limits(KDL::JntArray& values) const {
        for (int place = 0; place < size(); ++place) {
            const Range& range = joint(place).limits[0];
            if (double& value = values(place); !range.contains(value)) {
                value -=
                    joint(place).kind == JointKind::hinge ? full_turn * std::floor((value - range.min) / full_turn) : 0;
                if (!range.contains(value)) {
                    return false;
                }
            }
        }
        return true;
    }
    [[nodiscard]] KDL::Frame tip_at(const KDL::JntArray& values) const {
        KDL::Frame tip;
        KDL::ChainFkSolverPos_recursive(chain).JntToCart(values, tip);
        return tip;
    }
    [[nodiscard]] bool reaches(const KDL::JntArray& values, const KDL::Frame& target) const {
        const Rigid miss = from_kdl(tip_at(values).Inverse() * target);
        return glm::length(miss.position) <= tolerance &&
               angle_between(miss.orientation, Quat{1, 0, 0, 0}) <= tolerance;
    }

    Skeleton skeleton;
    int effector;
    std::vector<int> joints;
    KDL::Chain chain;
};

struct Cases {
    Cases(const Robot& robot, SolveMode own_mode) : mode(own_mode) {
        Random random;
        for (int index = 0; index < target_count; ++index) {
            const KDL::JntArray source = robot.each([&](const Joint& joint, int) { return random.values(joint)[0]; });
            targets.push_back(robot.tip_at(source));
            starts.push_back(robot.each([&](const Joint& joint, int place) {
                return mode == SolveMode::search
                           ? middle_values(joint)[0]
                           : joint.limits[0].clamp(source(place) + random.between(-1, 1) * following_offset);
            }));
        }
    }

    SolveMode mode;
    std::vector<KDL::Frame> targets;
    std::vector<KDL::JntArray> starts;
};

class Ours {
public:
    Ours(const Robot& robot, const Cases& cases, InstructionSet set)
        : robot_(robot), cases_(cases), solver_(robot.skeleton, set), pose_(rest_pose(robot.skeleton)) {
        for (int index = 0; index < target_count; ++index) {
            goals_.push_back(from_kdl(cases.targets[index]));
            for (int place = 0; place < robot.size(); ++place) {
                locals_.push_back(local_transform(robot.joint(place), {cases.starts[index](place)}));
            }
        }
    }

    void operator()(int first, int end) {
        const std::size_t before = allocation_count();
        Goal goal{.effector = robot_.effector};
        const Problem problem{.goals = {&goal, 1}, .mode = cases_.mode, .tolerance = tolerance};
        const int size = robot_.size();
        for (int index = first; index < end; ++index) {
            goal.position = goals_[index].position;
            goal.orientation = goals_[index].orientation;
            for (int place = 0; place < size; ++place) {
                pose_[robot_.joints[place]] = locals_[index * size + place];
            }
            iterations += solver_.solve(problem, pose_).iterations;
            for (int place = 0; place < size; ++place) {
                locals_[index * size + place] = pose_[robot_.joints[place]];
            }
        }
        allocations += allocation_count() - before;
    }

    /// `values_of` keeps to the limits, so an answer beyond them misses its target here.
    [[nodiscard]] double percent_solved() const {
        int solved = 0;
        for (int index = 0; index < target_count; ++index) {
            const KDL::JntArray values = robot_.each([&](const Joint& joint, int place) {
                return values_of(joint, locals_[index * robot_.size() + place])[0];
            });
            solved += robot_.reaches(values, cases_.targets[index]) ? 1 : 0;
        }
        return 100.0 * solved / target_count;
    }

    double iterations = 0;
    std::size_t allocations = 0;

private:
    const Robot& robot_;
    const Cases& cases_;
    Solver solver_;
    Pose pose_;
    std::vector<Rigid> goals_;
    std::vector<Transform> locals_; ///< The chain's joints for each case: its start, and then its answer.
};

/// `Chain::solve` from cold.
class Batches {
public:
    Batches(const Robot& robot, const Cases& cases, InstructionSet set)
        : robot_(robot), cases_(cases), chain_(robot.skeleton, robot.effector, set),
          values_(cases.targets.size() * robot.size()), reached_(cases.targets.size()) {
        std::transform(cases.targets.begin(), cases.targets.end(), std::back_inserter(goals_), from_kdl);
    }

    void operator()(int first, int end) {
        const std::size_t before = allocation_count();
        const std::size_t size = chain_.size();
        const std::size_t count = end - first;
        chain_.solve({.poses = std::span(goals_).subspan(first, count), .tolerance = tolerance},
                     std::span(values_).subspan(first * size, count * size), {&reached_[first], count});
        allocations += allocation_count() - before;
    }

    /// Clamped, so an answer beyond the limits misses its target here.
    [[nodiscard]] double percent_solved() const {
        int solved = 0;
        for (int index = 0; index < target_count; ++index) {
            const KDL::JntArray values = robot_.each([&](const Joint& joint, int place) {
                return joint.limits[0].clamp(values_[index * robot_.size() + place]);
            });
            solved += reached_[index] && robot_.reaches(values, cases_.targets[index]) ? 1 : 0;
        }
        return 100.0 * solved / target_count;
    }

    std::size_t allocations = 0;

private:
    const Robot& robot_;
    const Cases& cases_;
    Chain chain_;
    std::vector<Rigid> goals_;
    std::vector<double> values_;
    std::valarray<bool> reached_;
};

/// One of KDL's solvers at one setting. From cold it restarts at random until its answer is within limits.
struct Rival {
    void operator()(int first, int end) {
        const int attempts = cases.mode == SolveMode::search ? 100 : 1;
        for (int index = first; index < end; ++index) {
            start = cases.starts[index];
            for (int attempt = 1; !try_from_start(index) && attempt < attempts; ++attempt) {
                for (int place = 0; place < robot.size(); ++place) {
                    start(place) = random.values(robot.joint(place))[0];
                }
            }
        }
    }
    bool try_from_start(int index) {
        return solver->CartToJnt(start, cases.targets[index], answers[index]) >= 0 &&
               robot.bring_within_limits(answers[index]);
    }
    /// By KDL's own measure, component by component, which is the more lenient.
    [[nodiscard]] double percent_solved(int count) {
        int solved = 0;
        for (int index = 0; index < count; ++index) {
            const bool within = robot.bring_within_limits(answers[index]);
            const KDL::Twist miss = KDL::diff(robot.tip_at(answers[index]), cases.targets[index]);
            solved += within && KDL::Equal(miss, KDL::Twist::Zero(), tolerance) ? 1 : 0;
        }
        return 100.0 * solved / count;
    }

    const Robot& robot;
    const Cases& cases;
    std::string name;
    std::shared_ptr<KDL::ChainIkSolverPos> solver;
    std::vector<KDL::JntArray> answers = cases.starts;
    KDL::JntArray start = cases.starts.front();
    Random random{2}; ///< Not the targets' sequence, which would hand it their answers.
};

struct Rivals {
    Rivals(const Robot& robot, const Cases& cases)
        : forward(robot.chain), pinv(robot.chain), givens(robot.chain), wdls(robot.chain) {
        const KDL::Chain& chain = robot.chain;
        const KDL::JntArray min = robot.each([](const Joint& joint, int) { return joint.limits[0].min; });
        const KDL::JntArray max = robot.each([](const Joint& joint, int) { return joint.limits[0].max; });
        const bool cold = cases.mode == SolveMode::search;
        for (const int most : cold ? std::vector{10, 15, 20, 25, 30, 50} : std::vector{4, 6, 10, 20}) {
            const auto add = [&](std::string_view name, std::shared_ptr<KDL::ChainIkSolverPos> solver) {
                all.push_back({robot, cases, fmt::format("{}, {} iterations", name, most), std::move(solver)});
            };
            add("LMA", std::make_shared<KDL::ChainIkSolverPos_LMA>(chain, Eigen::Matrix<double, 6, 1>::Ones(),
                                                                   tolerance, most));
            if (most <= 20) {
                add("NR_JL",
                    std::make_shared<KDL::ChainIkSolverPos_NR_JL>(chain, min, max, forward, pinv, most, tolerance));
                add("NR", std::make_shared<KDL::ChainIkSolverPos_NR>(chain, forward, pinv, most, tolerance));
            }
            if (!cold) {
                add("NR Givens", std::make_shared<KDL::ChainIkSolverPos_NR>(chain, forward, givens, most, tolerance));
                add("NR WDLS", std::make_shared<KDL::ChainIkSolverPos_NR>(chain, forward, wdls, most, tolerance));
            }
        }
    }

    /// The fastest of those that solve nearly as many as the best.
    Rival& best() {
        constexpr double nearly = 2; // Percentage points.
        std::vector<Contestant> contestants;
        contestants.reserve(all.size());
        for (Rival& rival : all) {
            contestants.emplace_back(std::ref(rival));
        }
        std::vector<double> times = race(contestants, tuning_count, tuning_count / 10);
        double most = 0;
        for (Rival& rival : all) {
            most = std::max(most, rival.percent_solved(tuning_count));
        }
        for (std::size_t index = 0; index < all.size(); ++index) {
            times[index] = all[index].percent_solved(tuning_count) < most - nearly ? HUGE_VAL : times[index];
        }
        return all[std::min_element(times.begin(), times.end()) - times.begin()];
    }

    KDL::ChainFkSolverPos_recursive forward;
    KDL::ChainIkSolverVel_pinv pinv;
    KDL::ChainIkSolverVel_pinv_givens givens;
    KDL::ChainIkSolverVel_wdls wdls;
    std::vector<Rival> all;
};

int deepest_joint(const Skeleton& skeleton) {
    std::vector<int> depths;
    for (const Joint& joint : skeleton.joints()) {
        depths.push_back((joint.parent == no_joint ? 0 : depths[joint.parent]) +
                         (joint.mimic ? 0 : value_count(joint.kind)));
    }
    return static_cast<int>(std::max_element(depths.begin(), depths.end()) - depths.begin());
}

/// Returns the number of allocations.
std::size_t measure_batches(const Robot& robot) {
    const Cases cases(robot, SolveMode::search);
    Ours loop(robot, cases, InstructionSet::fastest);
    Ours portable_loop(robot, cases, InstructionSet::portable);
    Batches batches(robot, cases, InstructionSet::fastest);
    Batches portable(robot, cases, InstructionSet::portable);
    Batches singly(robot, cases, InstructionSet::fastest);
    const auto one_by_one = [&](int first, int end) {
        for (int index = first; index < end; ++index) {
            singly(index, index + 1);
        }
    };
    const std::vector<double> times =
        race({std::ref(loop), std::ref(batches), std::ref(portable_loop), std::ref(portable), one_by_one}, target_count,
             batch);
    print_share(
        "Solved in batches", batches.percent_solved(), 99.99,
        fmt::format("portable {:.2f}%, a loop over Solver {:.2f}%", portable.percent_solved(), loop.percent_solved()));
    print_speedup(
        "Time in batches", times[0] / times[1], 1.6,
        fmt::format("{:.2f} us, the loop {:.2f} us; portable {:.2f} and {:.2f} us; in batches of one {:.2f} us",
                    times[1], times[0], times[3], times[2], times[4]));
    return batches.allocations + portable.allocations;
}

void measure_kinematics(const Robot& robot) {
    const Chain chain(robot.skeleton, robot.effector);
    const std::size_t size = chain.size();
    Random random;
    std::vector<double> values;
    while (values.size() < target_count * size) {
        values.push_back(random.values(robot.joint(static_cast<int>(values.size() % size)))[0]);
    }
    Rigid pose;
    std::vector<double> matrix(6 * size);
    const auto each_set = [&](auto call) {
        return [&, call](int first, int end) {
            for (int index = first; index < end; ++index) {
                call(std::span(values).subspan(index * size, size));
            }
        };
    };
    const std::vector<double> times = race({each_set([&](auto set) {
                                                chain.forward(set, {&pose, 1});
                                            }),
                                            each_set([&](auto set) { chain.jacobian(set, matrix); })},
                                           target_count, batch);
    fmt::print("  One call of Chain::forward: {:.2f} us, of Chain::jacobian: {:.2f} us\n", times[0], times[1]);
}

} // namespace

void measure_robot(const std::string& robot_name) {
    const std::size_t colon = std::filesystem::exists(robot_name) ? std::string::npos : robot_name.rfind(':');
    const std::filesystem::path file = robot_name.substr(0, colon);
    const Model model = load_model(file, {.shapes = false}).or_throw();
    std::vector<int> effectors;
    std::istringstream names(colon == std::string::npos ? "" : robot_name.substr(colon + 1));
    for (std::string name; std::getline(names, name, ',');) {
        effectors.push_back(find_joint(model, name).or_throw());
    }
    if (effectors.size() > 1) {
        fmt::print("{}: {} end effectors at once\n", file.filename().string(), effectors.size());
        measure_worst_cases({{model.skeleton, effectors}});
        return;
    }
    const Robot robot(model.skeleton, effectors.empty() ? deepest_joint(model.skeleton) : effectors.front());
    fmt::print("{}: {} joints to {}, {} targets\n", file.filename().string(), robot.size(),
               robot.skeleton[robot.effector].name, target_count);
    std::size_t allocations = 0;
    for (const SolveMode mode : {SolveMode::search, SolveMode::follow}) {
        const bool cold = mode == SolveMode::search;
        const Cases cases(robot, mode);
        Rivals rivals(robot, cases);
        Rival& rival = rivals.best();
        Ours ours(robot, cases, InstructionSet::fastest);
        Ours portable(robot, cases, InstructionSet::portable);
        const std::vector<double> times =
            race({std::ref(ours), std::ref(portable), std::ref(rival)}, target_count, batch);
        const std::string shares =
            fmt::format("portable {:.2f}%, KDL {:.2f}%", portable.percent_solved(), rival.percent_solved(target_count));
        if (cold) {
            print_share("Solved from cold", ours.percent_solved(), 99.99, shares);
        }
        print_speedup(cold ? "Time from cold" : "Time when following", times[2] / times[0], cold ? 40 : 30,
                      fmt::format("{:.2f} us in {:.1f} iterations, portable {:.2f} us, KDL {:.1f} us ({})", times[0],
                                  ours.iterations / target_count, times[1], times[2], rival.name));
        if (!cold) {
            fmt::print("  Solved when following: {:.2f}%, {}\n", ours.percent_solved(), shares);
        }
        allocations += ours.allocations + portable.allocations;
    }
    allocations += measure_batches(robot);
    measure_kinematics(robot);
    print_row("Heap allocations", std::to_string(allocations), "0", allocations == 0, "");
    measure_worst_cases({{robot.skeleton, {robot.effector}}});
}

} // namespace marionette
