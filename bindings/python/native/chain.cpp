#include "bindings/python/native/arrays.hpp"
#include "bindings/python/native/without_gil.hpp"

#include <marionette/chain.hpp>

#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <future>
#include <mutex>

namespace marionette::python {
namespace {

constexpr std::size_t slice_size = 512; // The most that a thread takes at a time.

/// Calls `work(first, count)` on slices of a batch, with the GIL released, on this thread and up to `threads` - 1 more.
/// None means one for each core that this process may use.
void run_batch(std::size_t count, std::optional<int> threads, std::size_t fewest_for_a_thread, const auto& work) {
    require(threads.value_or(1) > 0, "threads", "must be at least 1");
    if (count == 1) { // Taking the GIL back could cost more than the work.
        work(0, 1);
        return;
    }
    std::size_t workers = count / fewest_for_a_thread;
    if (workers > 1) {
        const py::module_ os = py::module_::import("os");
        const std::size_t cores = py::hasattr(os, "sched_getaffinity") ? py::len(os.attr("sched_getaffinity")(0))
                                                                       : std::thread::hardware_concurrency();
        workers = std::min(workers, threads ? static_cast<std::size_t>(*threads) : cores);
    }
    const std::size_t slice = workers > 1 ? std::min(slice_size, count / workers / 2 + 1) : slice_size;

    std::atomic<std::size_t> next = 0;
    const auto take_slices = [&](const auto& after_each) {
        try {
            for (std::size_t first = 0; (first = next.fetch_add(slice)) < count; after_each()) {
                work(first, std::min(slice, count - first));
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    WithoutGil released;
    std::vector<std::future<void>> others;
    for (std::size_t worker = 1; worker < workers; ++worker) {
        others.push_back(std::async(std::launch::async, [&] { take_slices([] {}); }));
    }
    auto checked_at = std::chrono::steady_clock::now();
    take_slices([&] { // So that Ctrl-C ends a long batch.
        if (const auto now = std::chrono::steady_clock::now(); now - checked_at > std::chrono::milliseconds(200)) {
            checked_at = now;
            released.check_signals();
        }
    });
    for (std::future<void>& other : others) {
        other.get();
    }
}

struct Answer {
    Doubles values;
    Array<bool> reached;
};

class PythonChain {
public:
    PythonChain(const Model& model, std::string_view effector) : chain_(model.skeleton, joint_named(model, effector)) {
        for (const int joint : chain_.joints()) {
            names.push_back(model.skeleton[joint].name);
        }
    }

    [[nodiscard]] Doubles limits(double Range::*end) const {
        std::vector<double> ends;
        std::ranges::transform(chain_.limits(), std::back_inserter(ends), end);
        return to_array(ends);
    }

    [[nodiscard]] Doubles forward(py::handle q, std::optional<int> threads) const {
        return for_each_set(q, 4, 4, threads, [&](std::span<const double> values, double* to) {
            Rigid pose;
            chain_.forward(values, {&pose, 1});
            put_matrix(pose, to);
        });
    }

    [[nodiscard]] Doubles jacobian(py::handle q, std::optional<int> threads) const {
        return for_each_set(q, 6, chain_.size(), threads, [&](std::span<const double> values, double* to) {
            chain_.jacobian(values, {to, 6 * values.size()});
        });
    }

    Answer solve(py::handle poses, py::handle start, double tolerance, std::optional<int> max_iterations,
                 std::optional<int> threads) {
        require(tolerance > 0 && std::isfinite(tolerance), "tolerance", "must be above zero");
        require(max_iterations.value_or(1) > 0, "max_iterations", "must be at least 1");
        Doubles targets = as_array(poses, "poses");
        const bool oriented = targets.ndim() == 0 || targets.shape(targets.ndim() - 1) != 3;
        Shape batch = oriented ? batch_shape(targets, {4, 4}, "poses") : batch_shape(targets, {3}, "positions");
        Doubles starts = start.is_none() ? Doubles(Shape{0}) : as_array(start, "start");
        if (!start.is_none() && !batch_shape(starts, {chain_.size()}, "start").empty()) {
            batch = broadcast(batch, targets, starts, oriented);
        }
        common::all_finite(numbers_in(starts), "start");

        Answer answer{Doubles(followed_by(batch, {chain_.size()})), Array<bool>(batch)};
        const std::size_t n = chain_.size();
        const double* given = targets.data();
        const std::span<const double> from = numbers_in(starts);
        const std::span<double> values = room_in(answer.values);
        const std::span<bool> reached = room_in(answer.reached);
        constexpr std::size_t fewest_for_a_thread = 100;
        run_batch(reached.size(), threads, fewest_for_a_thread, [&](std::size_t first, std::size_t count) {
            std::vector<Rigid> slice(count);
            for (std::size_t index = 0; index < count; ++index) {
                const double* at = given + (first + index) * (oriented ? matrix_size : 3);
                slice[index] =
                    oriented ? rigid_at(at, "poses") : Rigid{common::finite({at[0], at[1], at[2]}, "positions")};
            }
            Chain solver = borrow();
            solver.solve({slice, from.size() > n ? from.subspan(first * n, count * n) : from, tolerance, oriented,
                          max_iterations},
                         values.subspan(first * n, count * n), reached.subspan(first, count));
            const std::lock_guard lock(mutex_);
            spares_.push_back(std::move(solver));
        });
        return answer;
    }

    std::vector<std::string> names;

private:
    /// Gives the batch's shape, and expands both arrays to it.
    Shape broadcast(const Shape& batch, Doubles& targets, Doubles& starts, bool oriented) const {
        const py::module_ numpy = py::module_::import("numpy");
        const Shape both =
            numpy.attr("broadcast_shapes")(batch, batch_shape(starts, {chain_.size()}, "start")).cast<Shape>();
        targets =
            as_array(numpy.attr("broadcast_to")(targets, oriented ? followed_by(both, {4, 4}) : followed_by(both, {3})),
                     "poses");
        starts = as_array(numpy.attr("broadcast_to")(starts, followed_by(both, {chain_.size()})), "start");
        return both;
    }

    Doubles for_each_set(py::handle q, py::ssize_t rows, py::ssize_t columns, std::optional<int> threads,
                         const auto& work) const {
        const Doubles given = as_array(q, "q");
        Doubles out(followed_by(batch_shape(given, {chain_.size()}, "q"), {rows, columns}));
        const std::size_t n = chain_.size();
        const std::span<const double> values = numbers_in(given);
        double* to = out.mutable_data();
        constexpr std::size_t fewest_for_a_thread = 2000;
        run_batch(values.size() / n, threads, fewest_for_a_thread, [&](std::size_t first, std::size_t count) {
            for (std::size_t index = first; index < first + count; ++index) {
                work(common::all_finite(values.subspan(index * n, n), "q"), to + index * rows * columns);
            }
        });
        return out;
    }

    /// A solve needs a chain to itself, and any number of threads may be solving.
    Chain borrow() {
        const std::lock_guard lock(mutex_);
        if (spares_.empty()) {
            return chain_;
        }
        Chain spare = std::move(spares_.back());
        spares_.pop_back();
        return spare;
    }

    const Chain chain_;
    std::mutex mutex_;
    std::vector<Chain> spares_;
};

} // namespace

void add_chain(py::module_& module) {
    using namespace py::literals;
    py::class_<Answer>(module, "Answer", "What `Chain.solve` found.")
        .def_readonly("values", &Answer::values, "(..., n): within limits, and the closest found where it missed.")
        .def_readonly("reached", &Answer::reached, "(...): whether each target was met within the tolerance.")
        .def("__bool__",
             [](const Answer&) -> bool { common::refuse("an Answer", "is neither true nor false; use its `reached`"); })
        .def(py::pickle([](const Answer& answer) { return py::make_tuple(answer.values, answer.reached); },
                        [](const py::tuple& state) {
                            return Answer{Doubles(state[0]), Array<bool>(state[1])};
                        }))
        .def("__repr__", [](const Answer& answer) {
            return fmt::format("<Answer: {} of {} reached>", std::ranges::count(numbers_in(answer.reached), true),
                               answer.reached.size());
        });
    py::class_<PythonChain>(module, "Chain", R"(The n joint values between a model's root and one end effector.

Every method takes a batch of any shape. A batch releases the GIL, and a large one uses every core unless `threads`
says otherwise. The answers do not depend on the threads.)")
        .def(py::init<const Model&, std::string_view>(), "model"_a, "effector"_a, "`effector` names a link or a joint.")
        .def_readonly("joints", &PythonChain::names, "Each value's joint, root first. A ball is named three times.")
        .def_property_readonly(
            "lower", [](const PythonChain& chain) { return chain.limits(&Range::min); },
            "(n): the least values; -inf for none.")
        .def_property_readonly(
            "upper", [](const PythonChain& chain) { return chain.limits(&Range::max); },
            "(n): the greatest values; inf for none.")
        .def("forward", &PythonChain::forward, "q"_a, py::kw_only(), "threads"_a = py::none(),
             "(..., n) to (..., 4, 4): the effector's pose in the base's frame. Limits are not applied.")
        .def("jacobian", &PythonChain::jacobian, "q"_a, py::kw_only(), "threads"_a = py::none(),
             "(..., n) to (..., 6, n): linear rows first, at the effector, along the base's axes.")
        .def("solve", &PythonChain::solve, "poses"_a, "start"_a = py::none(), "tolerance"_a = 1e-5, py::kw_only(),
             "max_iterations"_a = py::none(), "threads"_a = py::none(),
             R"(Finds values for poses (..., 4, 4), or for positions alone (..., 3).

Each search starts from `start` (..., n), which is broadcast against the targets, or else from the middle of each range.
`tolerance` is in the model's unit and in radians. A target that is missed is no error: see `Answer.reached`.)")
        .def("__repr__", [](const PythonChain& chain) {
            return fmt::format("<Chain of {} values, from {} to {}>", chain.names.size(), chain.names.front(),
                               chain.names.back());
        });
}

} // namespace marionette::python
