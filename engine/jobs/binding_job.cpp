#include "engine/jobs/binding_job.hpp"

#include "engine/platform/thread_priority.hpp"

namespace marionette::jobs {

BindingJob::BindingJob(std::shared_ptr<const Model> shapes, std::shared_ptr<const Model> rig, Weighting method,
                       std::launch launch)
    : outcome_(
          std::async(launch, [shapes = std::move(shapes), rig = std::move(rig), method, progress = progress_, launch] {
              if (launch == std::launch::async) {
                  platform::run_in_background();
              }
              return bind_model(*shapes, *rig, method, [&](double share) { *progress = share; });
          })) {}

std::optional<Result<Model>> BindingJob::take() {
    if (outcome_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) {
        return std::nullopt;
    }
    return outcome_.get();
}

} // namespace marionette::jobs
