from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from wxb.core.caching import cached


def test_two_instances_work_out_their_values_at_the_same_time_and_only_once():
    both_at_work = Barrier(2, timeout=10)

    class Slow:
        @cached
        def place(self):
            return both_at_work.wait()

    pair = Slow(), Slow()
    with ThreadPoolExecutor(2) as pool:
        places = list(pool.map(lambda each: each.place, pair))
    assert sorted(places) == [0, 1]
    assert [each.place for each in pair] == places
