"""Slow work, on each scheduler."""

import time
from itertools import count
from threading import Event

import pytest

from wxb.core.models import MODELS
from wxb.playground import jobs
from wxb.playground.hosts.threads import ThreadScheduler
from wxb.playground.jobs import Job, Latest, Scheduler, Slot

THREADS = ThreadScheduler()
on_each = pytest.mark.parametrize("scheduler", [Scheduler(), THREADS], ids=["in line", "threads"])


def finished(job):
    give_up = time.monotonic() + 30
    while not job.poll(0.01):
        assert time.monotonic() < give_up
    return job


@on_each
def test_a_job_keeps_its_last_result_and_its_progress(scheduler):
    job = finished(Job("key", iter([0.25, "first", 0.5, "last"]), scheduler))
    assert (job.result, job.progress, job.trouble) == ("last", 0.5, None)


@on_each
def test_a_job_that_raises_says_so(scheduler):
    assert finished(Job("key", (1 / n for n in (1, 0)), scheduler)).trouble == "failed"


def test_a_job_that_is_on_course_to_take_too_long_is_given_up(monkeypatch):
    scheduler, seconds = Scheduler(), count()
    monkeypatch.setattr(scheduler, "clock", lambda: next(seconds) / 100)
    assert finished(Job("key", (0.01 for _ in count()), scheduler)).trouble == "too_costly"


def test_a_slot_stops_its_job_when_another_is_wanted():
    slot, stopped, late = Slot(THREADS), Event(), []

    def endless():
        while True:
            late.append(stopped.is_set())
            yield 0.5

    first = slot.want("a", endless)
    assert not first.poll(0.05)
    assert slot.want("a", endless) is first
    second = slot.want("b", lambda: iter(["done"]))
    stopped.set()
    assert finished(second).result == "done"
    assert late.count(True) <= 1


def test_jobs_take_turns_so_that_endless_ones_starve_no_other():
    endless = [Job(key, (0.9 for _ in count()), THREADS) for key in range(4)]
    assert not any(job.poll() for job in endless)
    assert finished(Job("short", iter(["done"]), THREADS)).result == "done"
    assert not any(job.poll() for job in endless)
    for job in endless:
        job.cancel()


def test_a_job_that_nobody_asks_after_rests_and_can_go_on(monkeypatch):
    monkeypatch.setattr(jobs, "UNWATCHED_SECONDS", 0)
    monkeypatch.setattr(jobs, "SLICE_SECONDS", 1e-4)
    taken = count()
    job = Job("key", (0.9 + 0 * next(taken) for _ in count()), THREADS)
    job.poll(0.2)
    resting = next(taken)
    time.sleep(0.1)
    assert next(taken) == resting + 1
    for _ in range(5):
        job.poll(0.02)
    assert next(taken) > resting + 2


def test_a_light_fit_does_not_queue_behind_heavy_ones():
    may_finish, network = Event(), MODELS["mlp"].spec({"epochs": 2000})
    efforts = [
        network.effort(70),
        MODELS["tree"].spec().effort(2000),
    ]
    heavy = [THREADS.start(may_finish.wait, effort) for effort in efforts * 15]
    try:
        assert THREADS.start(lambda: 1, MODELS["svm"].spec().effort(200)).result(10)
        assert not any(each.done() for each in heavy)
    finally:
        may_finish.set()


def test_a_slow_fit_is_let_finish_and_then_only_the_newest_is_started():
    latest, may_finish, started = Latest(THREADS), Event(), []

    def want(key, patience=0.05):
        def work():
            started.append(key)
            return may_finish.wait(30) and key

        return latest.want(key, work, time.monotonic() + patience, kind=object())

    want("a")
    while not started:
        time.sleep(0.001)
    assert not any(map(want, "abc"))
    may_finish.set()
    while not want("c", patience=30):
        time.sleep(0.001)
    assert (started, latest.result) == (["a", "c"], "c")
