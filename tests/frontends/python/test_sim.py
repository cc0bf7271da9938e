import copy
import gc
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import qek

YARD = "build 0 0 0 1024 16 1024 1\nspawn 100 16 500 0\n"


@pytest.fixture
def yard():
    return qek.Sim(qek.Map.from_script(YARD, "yard"), record=True)


def run(sim, ticks, commands=None):
    events = []
    for _ in range(ticks):
        sim.step(commands)
        events += sim.events
    return events


def test_a_rocket_jump_is_taken_back_by_a_restore():
    sim = qek.Sim("ascent", seed=1)
    me = sim.join("me")
    floor = sim.player(me).position.y
    sim.step({me: qek.Command(yaw=0.0, pitch=-1.57, jump=True, fire=True)})
    saved = sim.snapshot()
    then = sim.player(me).position, sim.hash, sim.tick
    assert sim.tick == 1
    run(sim, 30)
    assert sim.player(me).position.y > floor + 100
    sim.restore(saved)
    assert (sim.player(me).position, sim.hash, sim.tick) == then


def test_the_seed_decides_the_match():
    def play(seed):
        sim = qek.Sim("duel", seed)
        sim.add_bot()
        sim.add_bot("hard")
        run(sim, 200)
        return sim.hash

    assert play(1) == play(1) != play(2)


@pytest.mark.parametrize(
    ("command", "heading"),
    [
        (qek.Command(forward=True), (0, 0, -1)),
        (qek.Command(back=True), (0, 0, 1)),
        (qek.Command(left=True), (-1, 0, 0)),
        (qek.Command(right=True), (1, 0, 0)),
        (qek.Command(-math.pi / 2, forward=True), (1, 0, 0)),
        (qek.Command(forward=True, crouch=True), (0, 0, -0.5)),
    ],
)
def test_keys_and_yaw_move_as_documented(yard, command, heading):
    me = yard.join("me")
    run(yard, 12, {me: command})
    assert yard.player(me).velocity == pytest.approx(qek.Vec3(*heading) * 280, abs=0.1)
    assert ("forward" in yard.player(me).buttons) == command.forward


def test_a_player_with_no_command_falls_and_keeps_their_aim(yard):
    me = yard.join("me")
    yard.step({me: qek.Command(1, 0.5)})
    yard.step({me: qek.Command(crouch=True)})
    yard.teleport(me, (500, 200, 500))
    assert yard.player(me).position == (500, 200, 500)
    landings = [event for event in run(yard, 60) if event.kind == "landed"]
    assert [event.amount for event in landings] == [pytest.approx(470, abs=10)]
    assert (yard.player(me).yaw, yard.player(me).pitch) == pytest.approx((1, 0.5), abs=1e-4)


def test_a_shot_is_seen_as_a_ray_a_rocket_and_events(yard):
    yard.edit("rule direct_bonus 100")
    ann, bob = yard.join("Ann"), yard.join("Бобур")
    yard.teleport(bob, (100, 16, 200))
    eye = yard.player(ann).eye
    hit = yard.cast_ray(eye, qek.direction(0), shooter=ann)
    assert (hit.kind, hit.player, hit.distance) == ("player", bob, 286)
    assert yard.cast_ray(eye, (0, 0, -5)).kind == "edge"
    assert yard.cast_ray(eye, (0, 0, -5), 499) is None
    assert yard.cast_ray(eye, (0, -1, 0)) == qek.Hit(
        "geometry", None, 48, (100, 16, 500), (0, 1, 0)
    )

    yard.step({ann: qek.Command(fire=True)})
    assert [(rocket.owner, rocket.velocity) for rocket in yard.rockets] == [(ann, (0, 0, -1400))]
    told = {event.kind: (event.player, event.other) for event in run(yard, 20)}
    assert told["exploded"] == (ann, bob)
    assert told["killed"] == (bob, ann)
    assert [(p.name, p.frags, p.life) for p in yard.players] == [
        ("Ann", 1, "alive"),
        ("Бобур", 0, "dead"),
    ]
    with pytest.raises(qek.RefusedError, match="is dead"):
        yard.teleport(bob, eye)
    yard.respawn(bob)
    assert yard.player(bob).health == 100


def test_a_round_ends_with_its_winner():
    sim = qek.Sim("duel")
    sim.edit("rule frag_limit 1")
    sim.join("target")
    bot = sim.add_bot("hard")
    while not sim.round.is_over and sim.tick < 6000:
        sim.step()
    assert sim.round.winner == bot


def test_edits_change_the_match_but_not_the_map_that_it_began_with(yard):
    before = yard.map
    yard.edit(qek.Edit("build", (0, 16, 0), (2**40, 64, 62.5), material=2))
    yard.edit("rule gravity 300\ntitle Walled\nfinish 0 16 100 64 64 164")
    assert yard.cast_ray((100, 32, 500), (0, 0, -1)).distance == 436
    assert (yard.map.rules["gravity"], yard.map.title) == (300, "Walled")
    assert [(zone.kind, zone.middle) for zone in yard.map.zones] == [("finish", (32, 40, 132))]
    assert (before.rules["gravity"], before.zones, before.name) == (600, [], "yard")
    yard.step()
    assert qek.verify(yard.recording()).final_hash == yard.hash


@pytest.mark.parametrize("name", ["a.qekmap", "a.cmap", "é a.edits"])
def test_a_saved_map_loads_with_its_settings(name):
    lesson = qek.Map("lesson")
    lesson.save(Path(name))
    loaded = qek.Sim(Path(name)).map
    for part in ("world_hash", "title", "rules", "spawns", "zones"):
        assert getattr(loaded, part) == getattr(lesson, part)


def test_a_script_reads_as_windows_saves_it():
    typed = qek.Map.from_bytes(b"\xef\xbb\xbf" + YARD.replace("\n", "\r\n").encode())
    assert typed.world_hash == qek.Map.from_script(YARD).world_hash


def test_every_shipped_map_loads():
    assert {"default", "lesson", "duel"} < set(qek.shipped_maps())
    assert [qek.Map(name).name for name in qek.shipped_maps()] == qek.shipped_maps()


def test_a_shipped_name_is_not_shadowed_by_a_file():
    Path("lesson").write_text("title Mine")
    assert (qek.Map("lesson").title, qek.Map("./lesson").title) == ("First lesson", "Mine")


def test_a_ray_from_under_the_floor_hits_it_at_once(yard):
    hit = yard.cast_ray((5, 0, 5), (0, 1, 0))
    assert (hit.kind, hit.distance) == ("floor", 0)


def test_a_vector_never_acts_as_a_plain_tuple():
    v = qek.Vec3(1, 2, 3)
    ones = (1, 1, 1)
    assert [ones + v, ones - v, -v, 2 * v / 4] == [
        (2, 3, 4),
        (0, -1, -2),
        (-1, -2, -3),
        (0.5, 1, 1.5),
    ]


def test_aims_and_directions_are_inverses():
    assert qek.aim_along(qek.direction(-2, 0.7) * 1e30) == pytest.approx((-2, 0.7), abs=2e-4)


@pytest.mark.parametrize(
    ("deed", "message"),
    [
        (lambda _: qek.Sim("ascnet"), "neither a file nor a shipped map.*ascent"),
        (lambda _: qek.Sim("no/such.cmap"), "no/such.cmap"),
        (lambda _: qek.Sim(seed=-1), "negative"),
        (lambda _: qek.Map.from_script("bulid 1"), "line 1"),
        (lambda _: qek.aim_along((0, 0, 0)), "no length"),
        (lambda sim: sim.player(2**32 + 1), "too large"),
        (lambda sim: sim.player(2), "no player 2"),
        (lambda sim: sim.join(""), "from 1 to 16"),
        (lambda sim: sim.join("x" * 17), "from 1 to 16"),
        (lambda sim: sim.join("a\0b"), "NUL"),
        (lambda sim: sim.add_bot("brutal"), "not one of easy, normal, hard"),
        (lambda sim: sim.step({1: qek.Command(math.nan)}), "not finite"),
        (lambda sim: sim.teleport(1, (0, -1, 0)), "outside the world"),
        (lambda sim: sim.edit(qek.Edit("carve", (8, 8, 8), (0, 0, 0))), "below"),
        (lambda sim: sim.edit(qek.Edit("build", (0, 0, 0), (8, 8, 8), 8)), "at most 7"),
        (lambda sim: sim.cast_ray((1, 1, 1), (1, 0, 0), 0), "no length"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(yard, deed, message):
    yard.join("me")
    before = yard.hash
    with pytest.raises(ValueError, match=message) as raised:
        deed(yard)
    assert isinstance(raised.value, qek.Error)
    assert yard.hash == before


def test_an_unrecorded_match_says_how_to_record_and_leaves_the_file():
    Path("a.qekr").write_text("kept")
    with pytest.raises(qek.RefusedError, match="set `record`"):
        qek.Sim().save_recording("a.qekr")
    assert Path("a.qekr").read_text() == "kept"


def test_a_step_of_the_wrong_shape_is_told_the_right_one(yard):
    me = yard.join("me")
    with pytest.raises(TypeError, match=r"step\({player: command}\)"):
        yard.step(qek.Command(jump=True))
    with pytest.raises(TypeError, match=r"expected a qek\.Command, not dict"):
        yard.step({me: {"jump": True}})
    yard.step()
    assert repr(yard) == "<qek.Sim on yard, at tick 1>"


def test_a_handle_is_never_copied_and_outlives_its_maker(yard):
    for duplicate in (copy.copy, copy.deepcopy, pickle.dumps):
        with pytest.raises(TypeError, match="snapshot"):
            duplicate(yard)
    saved = qek.Sim("duel").snapshot()
    gc.collect()
    yard.restore(saved)
    assert yard.map.name == "duel"


def test_threads_may_share_one_sim():
    sim = qek.Sim("duel")
    for _ in range(4):
        sim.add_bot()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: run(sim, 200), range(4)))
    assert sim.tick == 800
