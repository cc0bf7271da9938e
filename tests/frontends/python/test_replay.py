from pathlib import Path

import numpy as np
import pytest

import qek


@pytest.fixture
def match(run_qek):
    run_qek("botmatch", "--bots", "4", "--map", "duel", "--seconds", "20", "-o", "match.qekr")
    return Path("match.qekr")


def test_the_corpus_verifies(source):
    files = sorted(source.glob("tests/corpus/v[12]/*.qekr"))
    assert len(files) > 10
    assert [file.name for file in files if not qek.verify(file)] == []


def test_it_agrees_with_the_command_line(match, run_qek):
    verdict = qek.verify(match)
    assert (verdict.ticks, verdict.is_complete) == (1200, True)
    assert f"{verdict.final_hash:016x}" in run_qek("replay", "verify", match)


def test_seeking_gives_the_states_that_stepping_does(match):
    replay = qek.Replay(match)
    hashes = {replay.tick: replay.hash}
    while replay.step():
        hashes[replay.tick] = replay.hash
    for tick in (700, replay.first_tick, replay.last_tick):
        replay.seek(tick)
        assert replay.hash == hashes[tick]
    assert (replay.first_bad_tick, replay.damage) == (None, None)
    assert replay.build_name.startswith("qek ")
    with pytest.raises(qek.BadArgumentError, match="no tick 1201"):
        replay.seek(1201)


def test_the_arrays_hold_what_the_replay_shows(match):
    replay = qek.Replay(match.read_bytes())
    arrays = replay.arrays()
    final = replay.players
    assert arrays.players["name"][-4:].tolist() == [player.name for player in final]
    kills = arrays.events[arrays.events["kind"] == "killed"]
    assert len(kills) == sum(player.deaths for player in final) > 0

    replay.seek(int(arrays.rockets["tick"][50]))
    for rows, things in ((arrays.players, replay.players), (arrays.rockets, replay.rockets)):
        now = rows[rows["tick"] == replay.tick]
        np.testing.assert_array_equal(now["position"], [thing.position for thing in things])
    assert set(arrays.players["life"]) == {"alive", "dead"}


def test_a_recording_of_nothing_gives_empty_arrays():
    arrays = qek.Replay(qek.Sim(record=True).recording()).arrays()
    assert (arrays.players["position"].shape, len(arrays.events)) == ((0, 3), 0)


def test_two_who_had_one_id_are_told_apart():
    sim = qek.Sim(record=True)
    for name in ("Zoë", "Bo"):
        player = sim.join(name)
        sim.step()
        sim.leave(player)
    rows = qek.Replay(bytearray(sim.recording())).arrays().players
    assert rows[["id", "name"]].tolist() == [(1, "Zoë"), (1, "Bo")]


def test_a_cut_file_plays_as_far_as_it_goes(match):
    cut = match.read_bytes()[:-2000]
    assert not qek.verify(cut).is_complete
    assert 0 < qek.Replay(cut).last_tick < 1200


def test_a_damaged_file_is_named(match):
    content = bytearray(match.read_bytes())
    content[-3000] ^= 1
    match.write_bytes(content)
    with pytest.raises(qek.BadDataError, match=r"^match\.qekr: "):
        qek.verify(match)
    assert qek.Replay(match).damage
    with pytest.raises(qek.BadDataError):
        qek.Replay(b"not a recording")
