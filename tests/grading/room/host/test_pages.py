"""What staff and the class see, and what nobody else can."""

import pytest

from grading.catalog import load_lessons
from grading.room.host import material
from tests.grading.room.student.test_joining import FROM_THE_BOTTOM, MISTAKE
from tests.rooms import RunningRoom, eventually, words
from tools.mistake_examples import excerpt

HOSTILE = "<img src=x>"


def report(**fields):
    return {"lesson": "03_deck", "exercise": "", "results": {}, "votes": [], **fields}


def test_the_commonest_mistake_is_projected_from_the_kit(room, student):
    peeks = FROM_THE_BOTTOM.replace(".pop()", "[0]")
    for name, code in [("Ana", peeks), ("Bo", FROM_THE_BOTTOM), ("Cy", FROM_THE_BOTTOM)]:
        student(room, name).run(code + 'check("deck"); room.ask_for_help()')
    eventually(lambda: "Asked for help 3" in room.board())
    assert f"Commonest mistakes now {MISTAKE} 2 students, on Deck" in room.board()
    assert "Deck 0 done, 3 on it" in room.projector()
    room.press("Project", "do=mistake")
    shown = room.projector()
    assert MISTAKE in shown and "def deal(self): return self.cards.pop()" in shown
    assert not any(text in shown for text in ("my own words", "Ana", "Bo", "Cy", "shuffle"))
    summary = words(room.get(f"{room.staff_path}summary"))
    assert f"{MISTAKE} 2 students" in summary and "Cy" in summary and "pop(" not in summary


def test_the_projector_says_how_to_join_until_the_work_starts(room, student):
    ana = student(room)
    assert f"1 student so far {room.join.removeprefix('http://')}" in room.projector()
    ana.run(FROM_THE_BOTTOM + 'check("deck")')
    eventually(lambda: "Deck 0 done, 1 on it" in room.projector())
    room.press("Project how to join")
    assert "Join the room" in room.projector()


def test_a_mistake_that_the_kit_cannot_show_has_no_button(room):
    result = {"passed": 0, "total": 1, "mistake": "unheard_of", "summary": "Ana smells"}
    room.say(report=report(results={"encore": result}))
    assert "Ana smells 1 student" in room.board()
    assert "do=mistake" not in room.get(room.staff_path)


def test_only_one_assistant_takes_a_request(room):
    room.say(report=report(plea={"id": "1"}))
    take = "do=take&member=" + room.get(room.staff_path).split('id="plea-')[1].split('"')[0]
    assert room.submit(f"{take}&helper=Sam")[0] == 200
    assert "Sam is already going to Ana" in room.submit(f"{take}&helper=Kim")[1]
    room.press("Give back")
    room.press("I will go", helper="Kim")
    assert "Kim is going" in room.board()


def test_peer_instruction(room, student):
    ana, bo = student(room, "Ana"), student(room, "Bo")
    room.press("Hold the answer", "my_songs")
    eventually(lambda: ana.news["held"] and bo.news["held"])
    right, wrong = 'check.predict("my_songs", "3")', 'check.predict("my_songs", 2)'
    assert ana.run(right) == bo.run(wrong)
    room.press("Project", "my_songs")
    eventually(lambda: "2 of 2 have voted" in room.projector())
    assert 'yours.append("Drift")' in room.projector() and "Votes" not in room.projector()
    room.press("Show votes", "my_songs")
    assert room.projector().endswith("Votes 2 students 2 50% 3 50%")

    room.press("Second vote")
    eventually(lambda: ana.news["held"] == bo.news["held"] == {"my_songs": 2})
    assert "second vote is in" in ana.run(right) and "second vote is in" in bo.run(right)
    eventually(lambda: "2 of 2 have voted again" in room.projector())
    room.press("Give the answer", "my_songs")
    assert room.projector().endswith("2 50% 3 ✓ 50% Second vote 2 students 2 0% 3 ✓ 100%")
    eventually(lambda: not bo.news["held"])
    assert "never copies" in bo.run(wrong)


def test_a_guess_counts_once_and_free_text_is_not_projected(room, student):
    student(room, "Ana").run('check.predict("my_songs", 2); check.predict("my_songs", 3)')
    student(room, "Bo").run('check.predict("my_songs", "Ana smells")')
    student(room, "Cy").run('check.predict("my_songs", " 2")')
    eventually(lambda: "2: 2 votes" in room.board() and "Ana smells" in room.board())
    room.press("Show votes", "my_songs")
    assert room.projector().endswith("Votes 3 students 2 67% other 33%")


def test_whatever_a_notebook_says_stays_text(room):
    result = {"passed": 0, "total": 1, "tries": 3, "failing": HOSTILE, "mistake": "no_self"}
    plea = {"id": "1", **dict.fromkeys(("note", "exercise", "code", "advice"), HOSTILE), "line": 1}
    vote = {"prediction": "my_songs", "ballot": 0, "guess": HOSTILE}
    for lesson in ("03_deck", "03_deck", HOSTILE):
        results = {id: result | {"summary": f"`{HOSTILE}`"} for id in ("encore", HOSTILE)}
        said = report(lesson=lesson, results=results, votes=[vote], plea=plea)
        assert room.say(name=HOSTILE, report=said, move="sit")[0] == 200
    room.press("I will go", helper=HOSTILE)
    for label, having in [("Project", "do=mistake"), ("Show votes", "my_songs")]:
        room.press(label, having)
        for path in (room.staff_path, f"{room.staff_path}summary", room.projector_path):
            assert HOSTILE not in room.get(path) and "&lt;img src=x&gt;" in room.get(path)


def test_the_code_and_the_projectors_address_open_nothing_else(room):
    projector_token = room.projector_path.split("/")[2]
    for token in (room.code, projector_token, "", "%C3%A9"):
        for page in ("", "live", "summary"):
            assert room.request("GET", f"/staff/{token}/{page}")[0] == 403
    assert room.request("GET", f"/projector/{room.code}/")[0] == 403
    assert room.request("POST", f"{room.projector_path}live?do=new_race", "")[0] == 403
    room.say(name="Ana", report=report())
    staff_token = room.staff_path.split("/")[2]
    for path in (f"/{room.code}", "/", room.projector_path, f"{room.projector_path}summary"):
        assert staff_token not in room.get(path) and "Ana" not in room.get(path)
    assert room.code not in room.get("/") + room.get("/AAA-AAA")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": "http://other.test", "Host": "other.test"},
        {"Host": "other.test"},
    ],
)
def test_another_website_can_do_nothing(room, headers):
    assert room.say(headers)[0] == 403
    assert room.request("GET", room.staff_path, **headers)[0] == 403
    assert room.request("POST", f"{room.staff_path}live?do=door&on=", "", **headers)[0] == 403
    assert "Everyone 0" in room.board() and "Close to newcomers" in room.board()


@pytest.mark.parametrize(
    "fields",
    [
        {"key": "short"},
        {"name": "\udc80"},
        {"step": -1},
        {"report": report(plea={"id": "1", "code": "x" * 20_001})},
        {"report": report(results={str(n): {"passed": 0, "total": 1} for n in range(101)})},
    ],
)
def test_a_message_past_a_limit_is_refused(room, fields):
    status, reply = room.say(**fields)
    assert status == 400 and "cannot read this message" in reply["refusal"]


def test_the_site_is_served_without_its_hidden_files(tmp_path):
    site = tmp_path / "site"
    for name in ("index.html", "jupyter-lite.json", "files/A b.md", ".git/config", "../secret"):
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(name)
    with RunningRoom("--site", site) as room:
        assert (room.get("/"), room.get("/files/A%20b.md")) == ("index.html", "files/A b.md")
        for path in ("/.git/config", "/%2egit/config", "/files%2f../.git/config", "/../secret"):
            assert room.request("GET", path)[0] in (403, 404)


def test_every_prediction_has_its_question():
    for lesson in load_lessons().values():
        questions = material.questions(lesson)
        assert set(questions) == set(lesson.predictions)
        assert [id for id, (text, _) in questions.items() if "?" not in text] == []


def test_an_example_shows_the_wrong_lines_and_no_others():
    solution = "class A:\n    def f(self):\n        a()\n        b()\n    def g(self):\n        c()"
    assert excerpt(solution, {"c()": "c"}) == "class A:\n    ...\n    def g(self):\n        c"
    assert "# Something is missing here.\n        ..." in excerpt(solution, {"a()": ""})


def test_an_example_is_laid_out_to_be_read():
    assert excerpt("def f():\n    a()", {"a()": "b( 1 ); c()  # a remark"}) == (
        "def f():\n    b(1)\n    c()"
    )


def test_nearly_every_known_mistake_has_an_example():
    """If this fails, run tools/mistake_examples.py."""
    has_code = [
        bool(material.example_of(lesson, exercise.id, mistake.id)["code"])
        for lesson in load_lessons().values()
        for exercise in lesson.exercises.values()
        for mistake in exercise.mistakes
    ]
    assert sum(has_code) > 0.9 * len(has_code)
    for id, example in material.GENERAL.items():
        if id not in ("cell_failed", "foreign_character", "capital_keyword"):
            compile(example["code"], id, "exec")


def test_a_room_started_in_the_background_can_be_stopped():
    with RunningRoom(before="import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)") as room:
        assert room.get(room.staff_path)
    assert room.process.returncode is not None
