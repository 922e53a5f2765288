"""The engine of a browser starts no thread, and loads no library that a browser lacks."""

import subprocess
import sys

from wxb.playground import ROOT

WITHOUT_A_HOST = """
import gc, json, sys, threading

HEAVY = ("scipy", "sklearn", "plotly", "streamlit", "threadpoolctl", "python_calamine", "segno")

class Unavailable:
    def find_spec(self, name, *_):
        if name.partition(".")[0] in HEAVY:
            raise ImportError(name)

def no_thread(_):
    raise RuntimeError("a thread was started")

sys.meta_path.insert(0, Unavailable())
threading.Thread.start = no_thread
tuning = sys.getswitchinterval(), gc.get_freeze_count()
from wxb.playground.hosts.browser import Engine
assert tuning == (sys.getswitchinterval(), gc.get_freeze_count())

engine, parts, serial = Engine(alone=False), {}, 0
visit = engine._visit

def send(settled=False, **action):
    global serial
    serial += 1
    request = {"session": visit.id, "serial": serial, "seen": serial - 1, "language": "en"}
    request |= {"settled": settled, "actions": [{**action, "n": serial}]}
    reply = json.loads(visit.answer(json.dumps(request)))
    assert not reply["flash"], reply["flash"]
    parts.update(reply["parts"])

def drag(point):
    x, y = visit.work.scene.points.xy[point].tolist()
    for step in range(1, 21):
        send(op="move", id=point, xy=[x + step / 20, y - step / 20], settled=step == 20)
        assert not parts["story"]["stale"]
        assert parts["shapes0"]["region"] and parts["shapes1"]["band"]
    print(parts["story"]["text"])

drag(0)
send(op="dataset", value="moons", settings={"size": 200})
send(op="setting", side=1, key="kernel", value="rbf")
send(op="view", value="numbers")
drag(parts["shapes1"]["on"][0])
send(op="move", id=0, xy=[0, 0])
assert not parts["view"]["stale"] and parts["report"]["columns"]
"""


def test_it_answers_a_drag_on_the_opening_scene_and_on_an_rbf_svm():
    command = [sys.executable, "-X", "utf8", "-c", WITHOUT_A_HOST]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    assert done.stderr == ""
    opening, curved = done.stdout.splitlines()
    assert "the SVM turned" in opening
    assert "the SVM changed class on" in curved
