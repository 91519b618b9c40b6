import itertools

import pytest
from filter_jobs import JOINING_JOBS, LONG_JOBS

JOBS = LONG_JOBS | JOINING_JOBS


@pytest.mark.parametrize("name", JOBS)
def test_a_cancel_at_any_report_is_silent_and_the_next_run_is_right(name, tmp_path):
    start = JOBS[name](tmp_path)
    undisturbed = start()
    undisturbed.run()
    expected = undisturbed.digest()
    stopped = 0
    for place in itertools.count():
        job, reports = start(), itertools.count()

        def cancel(algorithm, _, reports=reports, place=place):
            if next(reports) == place:
                algorithm.SetAbortExecute(1)

        observer = job.algorithm.AddObserver("ProgressEvent", cancel)
        job.run()
        job.algorithm.RemoveObserver(observer)
        stopped += job.digest() != expected
        job.algorithm.SetAbortExecute(0)
        job.run()
        assert job.digest() == expected, place
        if next(reports) <= place:
            break
    assert stopped >= max(place // 2, 1)
