#pragma once

#include <marionette/model.hpp>

#include <atomic>
#include <future>
#include <memory>

namespace marionette::jobs {

/// `bind_model` on another thread, so that frames go on meanwhile. Its destructor waits for it.
class BindingJob {
public:
    /// With `std::launch::deferred`, the work is done in the first `take` instead.
    BindingJob(std::shared_ptr<const Model> shapes, std::shared_ptr<const Model> rig, Weighting method,
               std::launch launch = std::launch::async);

    [[nodiscard]] double progress() const { return *progress_; } ///< From 0 to 1.

    /// Nothing while it runs, and then the result. Do not call it again after that.
    [[nodiscard]] std::optional<Result<Model>> take();

private:
    std::shared_ptr<std::atomic<double>> progress_ = std::make_shared<std::atomic<double>>(0);
    std::future<Result<Model>> outcome_;
};

} // namespace marionette::jobs
