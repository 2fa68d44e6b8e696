"""What a call from Python costs, beside the same batch in C++. Arguments: batch_bench FILE EFFECTOR."""

import os
import statistics
import subprocess
import sys
import time

import numpy as np

import marionette

bench, file, effector = sys.argv[1:]
chain = marionette.Chain(marionette.load(file), effector)
q = np.random.default_rng(1).uniform(chain.lower.clip(-7), chain.upper.clip(None, 7), (50_000, len(chain.joints)))
poses = chain.forward(q)
text = " ".join(map(repr, q.ravel().tolist()))


def microseconds_each(work, clock=time.thread_time):
    start = clock()
    work()
    return 1e6 * (clock() - start) / len(q)


def one_at_a_time(call):
    rows = list(q)

    def work():
        for row in rows:
            call(row)
    return work


cores = len(os.sched_getaffinity(0))
measures = {
    "A solve in a batch, in C++": lambda: float(subprocess.check_output([bench, file, effector], input=text,
                                                                        text=True)),
    "The same from Python": lambda: microseconds_each(lambda: chain.solve(poses, threads=1)),
    f"The same on {cores} cores, by the clock": lambda: microseconds_each(lambda: chain.solve(poses), time.monotonic),
    "One call of forward": lambda: microseconds_each(one_at_a_time(chain.forward)),
    "One call of jacobian": lambda: microseconds_each(one_at_a_time(chain.jacobian)),
    "forward in a batch": lambda: microseconds_each(lambda: chain.forward(q, threads=1)),
}
rounds = [[measure() for measure in measures.values()] for _ in range(9)]
medians = [statistics.median(times) for times in zip(*rounds)]
for name, median in zip(measures, medians):
    print(f"{name:40} {median:.2f} us")
print(f"Python takes {medians[1] / medians[0]:.2f} times as long as C++, and reaches "
      f"{100 * chain.solve(poses).reached.mean():.3f}% of {len(q)} targets")
