from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event

import pytest

from wxb.playground.hosts import threads
from wxb.playground.hosts.threads import ThreadScheduler


def answer(scheduler):
    with scheduler.answering():
        pass


@pytest.fixture
def scheduler(monkeypatch):
    monkeypatch.setattr(threads, "TURN_SECONDS", 30)
    return threads.ThreadScheduler()


def test_a_request_waits_for_the_one_whose_turn_it_is(scheduler):
    with ThreadPoolExecutor(1) as other:
        with scheduler.answering():
            answered = other.submit(answer, scheduler)
            assert not wait([answered], 0.05).done
        assert wait([answered], 10).done


def test_one_that_waits_for_its_fit_lets_another_go(scheduler):
    fit = Future()
    with ThreadPoolExecutor(1) as other, scheduler.answering():
        other.submit(answer, scheduler).add_done_callback(fit.set_result)
        with scheduler.waiting():
            assert wait([fit], 10).done


def test_one_that_overruns_its_turn_holds_up_no_other():
    scheduler = threads.ThreadScheduler()
    with ThreadPoolExecutor(3) as others, scheduler.answering():
        assert not wait([others.submit(answer, scheduler) for _ in range(3)], 10).not_done


def test_a_small_file_does_not_wait_for_a_large_one():
    scheduler, began, small_is_read = ThreadScheduler(), Event(), Event()

    def read(work, size):
        with scheduler.answering():
            return scheduler.one_at_a_time(work, size)

    with ThreadPoolExecutor(1) as visitor:
        large = visitor.submit(read, lambda: began.set() or small_is_read.wait(10), 2_000_000)
        began.wait()
        read(small_is_read.set, 1000)
    assert large.result()
