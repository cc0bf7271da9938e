import re
import time
from pathlib import Path

import pytest

import qek


def play_until(is_done, *games, command=None):
    deadline = time.monotonic() + 60
    while not is_done():
        assert time.monotonic() < deadline
        for game in games:
            game.step(command)


def test_a_bot_knows_the_map_the_names_and_the_scores(serve):
    url = serve("--map", "duel", "--bots", "0").url
    with qek.connect(url, "Ann") as ann, qek.connect(url, "Zoë", play=False) as zoe:
        assert (ann.map.name, ann.map.world_hash) == ("duel", qek.Map("duel").world_hash)
        assert ann.cast_ray(ann.me.eye, (0, -1, 0)).kind == "geometry"
        ann.console("hp 0")
        play_until(lambda: zoe.player(ann.me.id).deaths == 1, ann, zoe)
        assert [player.name for player in zoe.players] == ["Ann", "Zoë"]
        assert zoe.me.life == "waiting"

        zoe.console("say <b>hi</b>")
        heard = []
        play_until(
            lambda: heard.extend(n for n in ann.take_notices() if n.kind == "chat") or heard, ann
        )
        assert heard[0].speaker == zoe.me.id
        assert heard[0].text.endswith("<b>hi</b>")


def test_its_play_is_predicted_without_a_mistake(serve):
    with qek.connect(serve("--bots", "0").url) as game:
        start = game.me.position
        leap = qek.Command(1, -1, forward=True, jump=True, fire=True)
        play_until(lambda: game.status.acknowledged_commands > 120, game, command=leap)
        assert game.me.position != start
        assert game.status.unexplained_corrections == 0


def test_it_faces_as_it_spawned_and_no_step_goes_unplayed(serve):
    Path("maps").mkdir()
    qek.Map.from_script("spawn 100 16 100 90\nbots 0").save("maps/one.cmap")
    with qek.connect(serve("--map", "one").url + " ") as game:
        for step in range(240):
            game.step(qek.Command(crouch=step % 2 == 0))
            assert ("crouch" in game.me.buttons) == (step % 2 == 0)
        assert game.me.yaw == pytest.approx(game.map.spawns[0].yaw) != 0


def test_a_forgotten_connection_leaves(serve):
    url = serve("--bots", "0").url
    with qek.connect(url, "stays") as game:
        forgotten = qek.connect(url)
        play_until(lambda: len(game.players) == 2, game)
        del forgotten
        play_until(lambda: len(game.players) == 1, game)


def test_an_edit_reaches_another_in_the_room_of_a_private_link(serve):
    url = serve("--private").url
    with (
        qek.connect(url + "#room=den&map=duel", token="secret") as ann,
        qek.connect(url + "#room=den", "bob") as bob,
    ):
        before = bob.map.world_hash
        assert before == qek.Map("duel").world_hash
        ann.edit(qek.Edit("build", (0, 900, 0), (64, 964, 64)))
        play_until(lambda: before != bob.map.world_hash == ann.map.world_hash, ann, bob)
    with pytest.raises(qek.DisconnectedError, match=r"403.*invite"):
        qek.connect(re.sub(r"\?.*", "", url))


def test_a_lost_server_is_an_error_and_the_last_state_stays(serve):
    server = serve()
    with qek.connect(server.url) as game:
        server.terminate()
        with pytest.raises(qek.DisconnectedError):
            play_until(lambda: False, game)
        assert game.me.name == "python"
    server.wait()
    assert all(qek.verify(file) for file in Path("recordings").glob("*.qekr"))
    with pytest.raises(ConnectionError, match="cannot reach"):
        qek.connect(server.url)


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("localhost:8765", "ws://localhost:8765/ws?maps=packed"),
        ("wss://qek.test/ws?room=a", "wss://qek.test/ws?room=a&maps=packed"),
        ("https://qek.test/g/?invite=i#room=a", "wss://qek.test/g/ws?invite=i&room=a&maps=packed"),
    ],
)
def test_an_address_or_a_link_gives_the_sockets(given, meant):
    from qek._socket import socket_url

    assert socket_url(given) == meant


@pytest.mark.parametrize("url", ["file:///maps", "localhost:abc", "http://[::1"])
def test_what_is_no_address_is_refused(url):
    with pytest.raises(qek.BadArgumentError, match="not an address"):
        qek.connect(url)
