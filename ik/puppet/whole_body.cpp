#include "ik/puppet/whole_body.hpp"

#include "ik/model/posed.hpp"
#include "ik/skeleton/rotation_vector.hpp"

#include <cassert>
#include <cmath>
#include <numeric>
#include <utility>

namespace marionette::ik {
namespace {

using Kind = Articulation::Kind;

// Lengths here are in sizes of the figure, and angles in radians.

/// Huber's loss: a spring up to the force at which it yields, and that force from there on.
struct YieldingSpring {
    double stiffness;
    double strength;

    [[nodiscard]] double energy(double stretch) const {
        const double elastic = std::min(stretch, strength / stiffness);
        return stiffness * elastic * (stretch - elastic / 2);
    }

    /// Of the linear spring that has the same force at this stretch, as in iteratively reweighted least squares.
    [[nodiscard]] double compliance(double stretch) const { return std::max(1 / stiffness, stretch / strength); }
};

constexpr YieldingSpring pull_spring{4e4, 40};
constexpr YieldingSpring balance_spring{250, 14};
constexpr double turning_stiffness = 400;
constexpr double base_stiffness = 8; // Against turning. Nothing resists carrying it.
constexpr double base_damping = 1e-3;
constexpr double constraint_compliance = 1e-9;

constexpr double pin_tolerance = 2e-6;
constexpr double floor_tolerance = 1e-4;
constexpr double contact_margin = 0.02; // A point this near the floor could reach it in a step.
constexpr double tilt = 0.1;
constexpr std::size_t most_contacts = 12;

constexpr int steps_in_a_frame = 3;
constexpr int projections_in_a_step = 4;
constexpr double longest_step = 0.2;
/// Steps may be as long as the hands' movement calls for, and this much more. So when the body snaps over into a better
/// pose by itself, it is seen to move there.
constexpr double unhurried_step = 0.015;
constexpr double step_per_movement = 6;
constexpr double pace_decay = 0.85; // In a frame.
/// A step this short ends the solve. While the pulls stay the same it grows with each frame, as if friction took hold,
/// so that a body that creeps toward a shallow minimum is still within about a second.
constexpr double settled_step = 1e-4;
constexpr double settled_step_growth = 1.12;

constexpr int most_rows = 6 * (WholeBody::most_pins + WholeBody::most_pulls) + most_contacts + 2;

Vec3 place_of(const Configuration& at, const BodyPoint& on) {
    return at.frames[on.joint].rigid() * on.point;
}

Vec3 turn_to(const Quat& wanted, const Transform& frame) {
    return rotation_vector(wanted * glm::conjugate(frame.orientation));
}

/// Calls `visit(freedom, axis, pivot)` for each degree of freedom that moves a joint. One that slides has no pivot.
void for_each_freedom(const Articulation& body, const Configuration& at, const Vec3& base_pivot, int joint,
                      const auto& visit) {
    for (; joint != no_joint; joint = body.links()[joint].parent) {
        const Articulation::Link& link = body.links()[joint];
        for (int slot = 0; slot < link.count; ++slot) {
            visit(link.first + slot, at.axes[joint][slot],
                  link.kind == Kind::slider ? nullptr : &at.frames[joint].position);
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 direction{axis == 0, axis == 1, axis == 2};
        visit(axis, direction, static_cast<const Vec3*>(nullptr));
        visit(3 + axis, direction, &base_pivot);
    }
}

} // namespace

WholeBody::WholeBody(WholeBodySetup setup)
    : setup_(std::move(setup)), body_(setup_.skeleton, setup_.pose, setup_.base, setup_.locked),
      system_(most_rows, body_.freedoms()), first_(body_.start()), reference_(first_), now_(first_), trial_(first_),
      stiffness_(body_.freedoms()), units_(body_.freedoms(), 1), room_(body_.freedoms()), offsets_(body_.freedoms()),
      last_step_(body_.freedoms()) {
    pins_.reserve(most_pins);
    pulls_.reserve(most_pulls);
    contacts_.reserve(most_contacts);
    loads_.reserve(most_pins + most_pulls);
    std::fill_n(units_.begin(), 3, 1 / setup_.size);
    for (int joint = 0; joint < setup_.skeleton.size(); ++joint) {
        const Articulation::Link& link = body_.links()[joint];
        for (int slot = 0; link.gearing.source == no_joint && slot < link.count; ++slot) {
            stiffness_[link.first + slot] = setup_.stiffness[joint];
            if (link.kind == Kind::slider) {
                units_[link.first] = std::max(glm::length(now_.axes[joint][0]) / setup_.size, 1e-9);
            }
        }
    }
    for (const std::vector<Vec3>& hull : setup_.hulls) {
        double& radius = hull_radii_.emplace_back(0);
        for (const Vec3& point : hull) {
            radius = std::max(radius, glm::length(point));
        }
    }

    const std::optional<double> floor = std::exchange(setup_.floor, std::nullopt);
    const Pose unclamped = world_pose(setup_.skeleton, setup_.pose);
    for (const int joint : setup_.pins) {
        if (pin(joint) && joint != no_joint) {
            pins_.back().frame = (setup_.base * unclamped[joint]).rigid();
        }
    }
    constexpr int projections_at_first = 40;
    if (project(trial_, projections_at_first)) {
        first_ = trial_;
    }
    for (Pin& each : pins_) {
        each.frame = first_.frames[each.joint].rigid();
    }
    first_pins_ = pins_;
    if (floor) {
        pins_.clear(); // They hide their own contacts.
        setup_.floor = floor;
        setup_.floor = *floor - find_contacts(first_);
    }
    reset();
}

void WholeBody::reset() {
    now_ = first_;
    pins_.assign(first_pins_.begin(), first_pins_.end());
    base_is_pinned_ = std::ranges::count(setup_.pins, no_joint) > 0;
    keep_pose();
}

void WholeBody::keep_pose() {
    reference_ = now_;
    pulls_.clear();
    is_settled_ = true;
    step_limit_ = longest_step;
    loads_.clear();
    std::ranges::fill(last_step_, 0);
    damping_ = pace_ = 0;
}

bool WholeBody::pin(int joint) {
    if (joint == no_joint) {
        base_is_pinned_ = true;
    } else if (!is_pinned(joint)) {
        if (pins_.size() == most_pins) {
            return false;
        }
        pins_.push_back({joint, frame(joint), tip(joint)});
    }
    keep_pose();
    return true;
}

void WholeBody::unpin(int joint) {
    base_is_pinned_ = base_is_pinned_ && joint != no_joint;
    std::erase_if(pins_, [&](const Pin& each) { return each.joint == joint; });
    keep_pose();
}

bool WholeBody::is_pinned(int joint) const {
    return joint == no_joint ? base_is_pinned_ : std::ranges::count(pins_, joint, &Pin::joint) > 0;
}

std::optional<Vec3> WholeBody::tip(int joint) const {
    const auto found = std::ranges::find(setup_.tips, joint, &BodyPoint::joint);
    return found == setup_.tips.end() ? std::nullopt : std::optional(found->point);
}

int WholeBody::solve(std::span<const Pull> pulls) {
    assert(pulls.size() <= most_pulls);
    if (!std::ranges::equal(pulls, pulls_)) {
        pace_ = std::max(pace_, std::min(step_per_movement * movement_to(pulls), longest_step));
        pulls_.assign(pulls.begin(), pulls.end());
        wake();
    }
    int steps = 0;
    for (; steps < steps_in_a_frame && !is_settled_; ++steps) {
        const bool is_taken = try_step();
        constexpr Range raised{1, 1e3};
        damping_ = is_taken && !overshot_ ? damping_ / 3 : raised.clamp(4 * damping_);
        step_limit_ = is_taken ? std::min(2 * step_limit_, longest_step) : step_limit_;
    }
    pace_ = pace_ > settled_step ? pace_ * pace_decay : 0;
    settled_step_ *= is_settled_ ? 1 : settled_step_growth;
    return steps;
}

double WholeBody::movement_to(std::span<const Pull> pulls) const {
    double most = 0;
    for (std::size_t index = 0; index < pulls.size(); ++index) {
        const Pull& pull = pulls[index];
        const bool goes_on = index < pulls_.size() && pulls_[index].on == pull.on;
        const Pull before = goes_on ? pulls_[index] : Pull{pull.on, place_of(now_, pull.on)};
        most = std::max(most, glm::distance(before.position, pull.position) / setup_.size);
        if (pull.orientation) {
            const Quat from = before.orientation.value_or(frame(pull.on.joint).orientation);
            most = std::max(most, angle_between(from, *pull.orientation) / step_per_movement);
        }
    }
    return most;
}

void WholeBody::wake() {
    // With no pins, the hands hold the body up, so it turns with them freely.
    const bool is_carried =
        pins_.empty() && std::ranges::any_of(pulls_, [](const Pull& pull) { return pull.orientation.has_value(); });
    std::fill_n(stiffness_.begin() + 3, 3, is_carried ? 0 : base_stiffness);
    is_settled_ = pulls_.empty();
    settled_step_ = settled_step;
    step_limit_ = std::min(2 * std::max(step_limit_, longest_step / 8), longest_step);
    energy_ = energy(now_);
}

bool WholeBody::try_step() {
    pivot_ = pivot_of(now_);
    set_springs();
    system_.clear();
    loads_.clear();
    find_contacts(now_);
    add_constraint_rows(now_, /*keep_loads=*/true);
    add_pull_rows();
    system_.solve();
    for (Load& load : loads_) {
        load.force = {system_.force(load.row), system_.force(load.row + 1), system_.force(load.row + 2)};
    }

    trial_ = now_;
    const double longest = std::min(step_limit_, unhurried_step + pace_);
    const double length = take_step(trial_, longest);
    is_settled_ = length < settled_step_ || longest < settled_step;
    note_overshoot();
    if (project(trial_, projections_in_a_step)) {
        if (const double after = energy(trial_); after < energy_) {
            energy_ = after;
            std::swap(now_, trial_);
            return true;
        }
    }
    loads_.clear(); // Their forces belong to a step that was not taken.
    step_limit_ = std::min(length, longest) / 2;
    return false;
}

/// A step that undoes the last one shows that both went too far. The energy may fall all the same, while the hands are
/// being followed, so without more damping a knee would flutter.
void WholeBody::note_overshoot() {
    const auto dot = [](std::span<const double> a, std::span<const double> b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    const std::span<const double> step = system_.step();
    overshot_ = dot(step, last_step_) < -0.5 * std::sqrt(dot(step, step) * dot(last_step_, last_step_));
    std::ranges::copy(step, last_step_.begin());
}

void WholeBody::set_springs() {
    body_.measure(now_, reference_, room_, offsets_);
    for (BoundedLeastSquares::Column& column : system_.columns) {
        column.weight = 0;
    }
    add_geometric_stiffness();
    for (int index = 0; index < body_.freedoms(); ++index) {
        BoundedLeastSquares::Column& column = system_.columns[index];
        const bool is_base = index < Articulation::base_freedoms;
        const double squared_unit = units_[index] * units_[index];
        const double damping = is_base ? base_damping * (1 + damping_) : damping_;
        column.weight = std::max(column.weight, 0.0) + (stiffness_[index] + damping) * squared_unit;
        column.preferred = -offsets_[index] * stiffness_[index] * squared_unit / column.weight;
        column.bounds = is_base && base_is_pinned_ ? Range{0, 0} : room_[index];
    }
}

/// A limb under tension resists turning, as a taut string does. Gauss-Newton leaves that second derivative out, and so
/// overshoots on a limb that is pulled straight. This adds its diagonal, from the last step's forces.
void WholeBody::add_geometric_stiffness() {
    for (const Load& load : loads_) {
        const Vec3 place = place_of(now_, load.on);
        for_each_freedom(body_, now_, pivot_, load.on.joint, [&](int freedom, const Vec3& axis, const Vec3* pivot) {
            if (pivot != nullptr) {
                system_.columns[freedom].weight -=
                    glm::dot(load.force, glm::cross(axis, glm::cross(axis, place - *pivot))) / setup_.size;
            }
        });
    }
}

bool WholeBody::project(Configuration& moved, int most_iterations) {
    for (int iteration = 0;; ++iteration) {
        const double depth = find_contacts(moved) / setup_.size;
        if (depth <= floor_tolerance && pin_error(moved) <= pin_tolerance) {
            return true;
        }
        if (iteration == most_iterations) {
            return false;
        }
        body_.measure(moved, reference_, room_, offsets_);
        for (int index = 0; index < body_.freedoms(); ++index) {
            const bool is_held = index < Articulation::base_freedoms && base_is_pinned_;
            system_.columns[index] = {(1 + stiffness_[index]) * units_[index] * units_[index], 0,
                                      is_held ? Range{0, 0} : room_[index]};
        }
        system_.clear();
        pivot_ = pivot_of(moved);
        add_constraint_rows(moved, /*keep_loads=*/false);
        system_.solve();
        take_step(moved, longest_step);
    }
}

double WholeBody::take_step(Configuration& moved, double longest) {
    const std::span<double> step = system_.step();
    double length = 0;
    for (int index = 0; index < body_.freedoms(); ++index) {
        length = std::max(length, std::abs(step[index]) * units_[index]);
    }
    if (length > longest) {
        std::ranges::for_each(step, [&](double& each) { each *= longest / length; });
    }
    body_.advance(moved, step, pivot_);
    return length;
}

double WholeBody::energy(const Configuration& at) {
    body_.measure(at, reference_, room_, offsets_);
    double sum = 0;
    for (int index = 0; index < body_.freedoms(); ++index) {
        const double offset = offsets_[index] * units_[index];
        sum += stiffness_[index] * offset * offset / 2;
    }
    for (const Pull& pull : pulls_) {
        sum += pull_spring.energy(glm::distance(place_of(at, pull.on), pull.position) / setup_.size);
        if (pull.orientation) {
            const double angle = glm::length(turn_to(*pull.orientation, at.frames[pull.on.joint]));
            sum += YieldingSpring{turning_stiffness, turning_strength(pull)}.energy(angle);
        }
    }
    if (is_balancing()) {
        sum += balance_spring.energy(glm::length(balance_error(at)));
    }
    return sum;
}

Vec3 WholeBody::pivot_of(const Configuration& at) const {
    return setup_.hub == no_joint ? at.base.position : at.frames[setup_.hub].position;
}

bool WholeBody::is_balancing() const {
    return !setup_.balance.empty() && !pins_.empty();
}

Vec3 WholeBody::balance_error(const Configuration& at) const {
    Vec3 sum(0);
    for (const BodyPoint& mass : setup_.balance) {
        sum += place_of(reference_, mass) - place_of(at, mass);
    }
    return Vec3{sum.x, 0, sum.z} / (static_cast<double>(setup_.balance.size()) * setup_.size);
}

/// Enough to turn the part's own joint to its limit, but not to contort the rest of the body for it.
double WholeBody::turning_strength(const Pull& pull) const {
    return 0.5 + 2 * setup_.stiffness[pull.on.joint];
}

void WholeBody::add_constraint_rows(const Configuration& at, bool keep_loads) {
    for (const Pin& each : pins_) {
        const BodyPoint held{each.joint, each.tip.value_or(Vec3(0))};
        const Vec3 place = place_of(at, held);
        const Vec3 error = (each.frame * held.point - place) / setup_.size;
        const int first = system_.row_count();
        if (keep_loads) {
            loads_.push_back({held, first});
        }
        for (int axis = 0; axis < 3; ++axis) {
            system_.add_row({error[axis], constraint_compliance});
        }
        fill_point_rows(at, each.joint, place, first, Vec3(1));
        if (!each.tip) {
            add_turn_rows(at, each.joint, turn_to(each.frame.orientation, at.frames[each.joint]),
                          constraint_compliance);
        }
    }
    for (const auto& [joint, place] : contacts_) {
        const double depth = (*setup_.floor - place.y) / setup_.size;
        fill_point_rows(at, joint, place, system_.add_row({depth, constraint_compliance, true}), {0, 1, 0});
    }
}

void WholeBody::add_pull_rows() {
    for (const Pull& pull : pulls_) {
        const Vec3 place = place_of(now_, pull.on);
        const Vec3 error = (pull.position - place) / setup_.size;
        loads_.push_back({pull.on, system_.row_count()});
        for (int axis = 0; axis < 3; ++axis) {
            system_.add_row({error[axis], pull_spring.compliance(glm::length(error))});
        }
        fill_point_rows(now_, pull.on.joint, place, loads_.back().row, Vec3(1));
        if (pull.orientation) {
            const Vec3 turn = turn_to(*pull.orientation, now_.frames[pull.on.joint]);
            add_turn_rows(now_, pull.on.joint, turn,
                          YieldingSpring{turning_stiffness, turning_strength(pull)}.compliance(glm::length(turn)));
        }
    }
    if (is_balancing()) {
        const Vec3 error = balance_error(now_);
        const double compliance = balance_spring.compliance(glm::length(error));
        const int first = system_.add_row({error.x, compliance});
        system_.add_row({error.z, compliance});
        for (const BodyPoint& mass : setup_.balance) {
            fill_point_rows(now_, mass.joint, place_of(now_, mass), first,
                            Vec3{1, 0, 1} / static_cast<double>(setup_.balance.size()));
        }
    }
}

void WholeBody::fill_point_rows(const Configuration& at, int joint, const Vec3& place, int first_row,
                                const Vec3& weights) {
    const Vec3 per_metre = weights / setup_.size;
    for_each_freedom(body_, at, pivot_, joint, [&](int freedom, const Vec3& axis, const Vec3* pivot) {
        const Vec3 velocity = (pivot != nullptr ? glm::cross(axis, place - *pivot) : axis) * per_metre;
        for (int index = 0, row = first_row; index < 3; ++index) {
            if (weights[index] != 0) {
                system_.add(row++, freedom, velocity[index]);
            }
        }
    });
}

void WholeBody::add_turn_rows(const Configuration& at, int joint, const Vec3& error, double compliance) {
    const int first = system_.row_count();
    for (int axis = 0; axis < 3; ++axis) {
        system_.add_row({error[axis], compliance});
    }
    for_each_freedom(body_, at, pivot_, joint, [&](int freedom, const Vec3& axis, const Vec3* pivot) {
        for (int index = 0; pivot != nullptr && index < 3; ++index) {
            system_.add(first + index, freedom, axis[index]);
        }
    });
}

double WholeBody::find_contacts(const Configuration& at) {
    contacts_.clear();
    if (!setup_.floor) {
        return 0;
    }
    const double near = *setup_.floor + contact_margin * setup_.size;
    double depth = 0;
    for (int joint = 0; joint < std::ssize(setup_.hulls); ++joint) {
        const Rigid frame = at.frames[joint].rigid();
        if (frame.position.y - hull_radii_[joint] > near || setup_.hulls[joint].empty() || is_pinned(joint)) {
            continue;
        }
        const auto lowest = [&](const Vec3& up) {
            const Vec3 own_up = glm::conjugate(frame.orientation) * up;
            Vec3 found(0);
            double least = std::numeric_limits<double>::infinity();
            for (const Vec3& point : setup_.hulls[joint]) {
                if (const double height = glm::dot(own_up, point); height < least) {
                    least = height;
                    found = point;
                }
            }
            return frame * found;
        };
        if (const Vec3 place = lowest({0, 1, 0}); place.y < near) {
            depth = std::max(depth, *setup_.floor - place.y);
            add_contact({joint, place});
            // Also the points that it would rest on if it were tilted a little each way, such as a sole's corners.
            for (const Vec3& up : {Vec3{tilt, 1, 0}, Vec3{-tilt, 1, 0}, Vec3{0, 1, tilt}, Vec3{0, 1, -tilt}}) {
                add_contact({joint, lowest(up)});
            }
        }
    }
    return depth;
}

void WholeBody::add_contact(const Contact& contact) {
    if (std::ranges::count(contacts_, contact.place, &Contact::place) > 0) {
        return;
    }
    const auto height = [](const Contact& each) { return each.place.y; };
    if (contacts_.size() < most_contacts) {
        contacts_.push_back(contact);
    } else if (Contact& highest = *std::ranges::max_element(contacts_, {}, height); height(contact) < height(highest)) {
        highest = contact;
    }
}

double WholeBody::pin_error(const Configuration& at) const {
    double worst = 0;
    for (const Pin& each : pins_) {
        const BodyPoint held{each.joint, each.tip.value_or(Vec3(0))};
        worst = std::max({worst, glm::distance(each.frame * held.point, place_of(at, held)) / setup_.size,
                          each.tip ? 0 : glm::length(turn_to(each.frame.orientation, at.frames[each.joint]))});
    }
    return worst;
}

} // namespace marionette::ik
